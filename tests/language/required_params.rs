//! A param with no default is an argument of `new`.

use crate::support::ms;
use statescript::{Timer, prelude::*};
use static_assertions::assert_not_impl_any;

/// It has no `Default` and no `Clone`.
#[derive(Debug, PartialEq)]
struct Target(u32);

graph! {
    #[graph(const_new)]
    machine Chase(log: &mut Vec<u32>) {
        param target: Target;
        param speed: u32 = 2;
        var steps: u32 = self.reach * self.speed;
        param reach: u32;

        state run { update { self.steps += 1; log.push(self.target.0); } }
        start -> run;
    }

    graph Hunt(log: &mut Vec<u32>) {
        param prey: u32;

        state limit = Timer::millis(25);
        state chase = Chase::new(Target(self.prey), 1);
        start -> limit;
        limit.subgraph -> chase;
    }

    machine Greet<'a, T: ToString>(log: &mut Vec<String>) {
        param r#type: &'a T;

        state hello { enter { log.push(self.r#type.to_string()); } }
        start -> hello;
    }
}

assert_not_impl_any!(Chase: Default);
assert_not_impl_any!(Hunt: Default);

#[test]
fn they_are_arguments_in_written_order_and_vars_read_them() {
    const CHASE: Chase = Chase::new(Target(7), 5);
    assert_eq!((&CHASE.vars().target, CHASE.vars().steps), (&Target(7), 10));
    assert_eq!(CHASE.with_speed(3).with_reach(4).vars().steps, 12);
}

#[test]
fn reset_keeps_them() {
    let (mut chase, mut log) = (Chase::new(Target(7), 5), Vec::new());
    chase.start(&mut log);
    chase.update(&mut log, ms(10));
    assert_eq!(chase.vars().steps, 11);
    chase.restart(&mut log);
    assert_eq!(chase.vars().steps, 10);
    chase.update(&mut log, ms(10));
    assert_eq!(log, [7, 7]);
}

#[test]
fn a_nested_item_gets_them_from_its_expression() {
    let (mut hunt, mut log) = (Hunt::new(9), Vec::new());
    hunt.start(&mut log);
    hunt.update(&mut log, ms(10));
    assert_eq!(log, [9]);
}

#[test]
fn they_may_be_generic_and_borrow() {
    let (name, mut log) = (String::from("Ada"), Vec::new());
    Greet::new(&name).start(&mut log);
    assert_eq!(log, ["Ada"]);
}
