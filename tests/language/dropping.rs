//! When the value of a state that is left is dropped.

use statescript::prelude::*;
use std::cell::RefCell;

type Log = RefCell<Vec<&'static str>>;

struct Noisy<'a>(&'a Log);

impl Drop for Noisy<'_> {
    fn drop(&mut self) {
        self.0.borrow_mut().push("drop");
    }
}

macro_rules! with_spare_states {
    ($name:ident: $($spare:ident)*) => {
        graph! {
            machine $name<'a>(log: &mut &'a Log) {
                input ();
                state holding(noisy: Noisy<'a>) { exit { log.borrow_mut().push("exit"); } }
                state next(argument: ()) { enter { log.borrow_mut().push("enter"); } }
                $(#[allow(unreachable)] state $spare;)*

                start -> holding(Noisy(log));
                _ -> next(log.borrow_mut().push("argument")) on () do { log.borrow_mut().push("block"); };
                jump Next -> next(log.borrow_mut().push("argument"));
            }
        }
    };
}

with_spare_states!(Small:);
with_spare_states!(Large: a b c d e f g h i j k l m n o p q);

#[test]
fn a_source_is_dropped_after_the_arguments_however_many_states_share_the_rule() {
    let (small, large) = (Log::default(), Log::default());
    let mut machines = (Small::new(), Large::new());
    machines.0.start(&mut &small);
    machines.0.send(&mut &small, &());
    machines.1.start(&mut &large);
    machines.1.send(&mut &large, &());
    assert_eq!(small.take(), ["exit", "block", "argument", "drop", "enter"]);
    assert_eq!(large.take(), ["exit", "block", "argument", "drop", "enter"]);
}

#[test]
fn a_jump_drops_its_source_after_the_arguments() {
    let log = Log::default();
    let mut machine = Small::new();
    machine.start(&mut &log);
    machine.jump_to(&mut &log, SmallJump::Next);
    assert_eq!(log.take(), ["exit", "argument", "drop", "enter"]);
}
