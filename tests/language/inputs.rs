//! What `send` takes, and who gets it.

use crate::support::{Log, Noted, ms};
use core::any::Any;
use statescript::{Done, prelude::*};

#[test]
fn the_input_may_be_a_str() {
    #[derive(State)]
    #[state(input = str)]
    struct Echo;

    impl Behavior<Log> for Echo {
        fn on_input(&mut self, log: &mut Log, line: &str, _: &mut ThisNode<Self>) -> bool {
            line.strip_prefix("say ")
                .map(|word| log.note(word))
                .is_some()
        }
    }

    graph! {
        machine Shell(log: &mut Log) {
            input str;
            state echo = Echo;
            start -> echo;
            echo -> halt on "quit";
        }
    }
    let (mut shell, mut log) = (Shell::new(), Log::default());
    shell.start(&mut log);
    assert_eq!(shell.send(&mut log, "say hi"), Step::Ran);
    assert_eq!(shell.send(&mut log, "dance"), Step::Unhandled);
    assert_eq!(shell.send(&mut log, "quit"), Step::Finished(Done::Done));
    assert_eq!(log.take(), "hi");
}

#[test]
fn a_slice_input_is_matched_by_slice_patterns() {
    graph! {
        graph Frames(log: &mut Log) {
            input [u8];
            listen data = [0x7e, body @ ..] if !body.is_empty() do { log.note(body.len()); };
            listen end = [] | [0xff];
            start -> data, end;
            end.Heard -> halt;
        }
    }
    let (mut frames, mut log) = (Frames::new(), Log::default());
    frames.start(&mut log);
    assert_eq!(frames.send(&mut log, &[0x7e]), Step::Unhandled);
    assert_eq!(frames.send(&mut log, &[0x7e, 1, 2]), Step::Ran);
    assert_eq!(frames.send(&mut log, &[]), Step::Finished(Done::Done));
    assert_eq!(log.take(), "2");
}

#[test]
fn the_input_may_be_dyn() {
    graph! {
        machine Sorter(log: &mut Log) {
            input dyn Any + 'static;
            state sorting;
            start -> sorting;
            sorting on message if message.is::<u8>() do { log.note("byte"); };
        }
    }
    let (mut sorter, mut log) = (Sorter::new(), Log::default());
    sorter.start(&mut log);
    assert_eq!(sorter.send(&mut log, &'c'), Step::Unhandled);
    assert_eq!(sorter.send(&mut log, &1_u8), Step::Ran);
    assert_eq!(log.take(), "byte");
}

#[test]
fn an_input_with_two_lifetimes_reaches_a_nested_item() {
    struct Pair<'a, 'b>(&'a str, &'b str);

    graph! {
        graph Join(log: &mut Log) {
            input Pair<'_, '_>;
            listen pair = Pair(left, right) do { log.note(format_args!("{left}{right}")); };
            start -> pair;
        }

        machine Outer(log: &mut Log) {
            input Pair<'_, '_>;
            state join = Join::new();
            start -> join;
            join.Done -> halt;
        }
    }
    let (mut outer, mut log) = (Outer::new(), Log::default());
    outer.start(&mut log);
    outer.send(&mut log, &Pair("a", &String::from("b")));
    assert_eq!(log.take(), "ab");
}

graph! {
    graph Spy(log: &mut Log) {
        input char;
        #[peek]
        listen seen = 'p' | 'b';
        listen taken = 't' | 'b';
        #[peek]
        listen last = 'x';
        start -> seen, taken, last;
        seen.Heard -> do { log.note("seen"); };
        taken.Heard -> do { log.note("taken"); };
        last.Heard -> halt;
    }

    machine Host(log: &mut Log) {
        input char;
        state spy = Spy::new();
        start -> spy;
        spy on key do { log.note(format_args!("host:{key}")); };
        spy.Done -> halt do { log.note("over"); };
    }
}

fn hosted(key: char) -> String {
    let (mut host, mut log) = (Host::new(), Log::default());
    host.start(&mut log);
    host.send(&mut log, &key);
    log.take()
}

#[test]
fn a_peeking_listener_leaves_the_input_to_the_level_above() {
    assert_eq!(hosted('p'), "seen host:p");
}

#[test]
fn a_plain_listener_takes_the_input_even_beside_a_peeking_one() {
    assert_eq!(hosted('t'), "taken");
    assert_eq!(hosted('b'), "seen taken");
}

#[test]
fn a_peek_that_finishes_its_graph_takes_the_input() {
    assert_eq!(hosted('x'), "over");
}

#[test]
fn an_input_that_was_only_peeked_at_is_unhandled() {
    let (mut spy, mut log) = (Spy::new(), Log::default());
    spy.start(&mut log);
    assert_eq!(spy.send(&mut log, &'p'), Step::Unhandled);
    assert_eq!(log.take(), "seen");
}

#[test]
fn a_listener_started_by_an_input_does_not_hear_that_input() {
    graph! {
        graph Combo(log: &mut Log) {
            input ();
            listen first = ();
            listen second = ();
            start -> first;
            first.Heard -> first.abort, second;
            second.Heard -> do { log.note("combo"); };
        }
    }
    let (mut combo, mut log) = (Combo::new(), Log::default());
    combo.start(&mut log);
    combo.send(&mut log, &());
    assert_eq!(log.take(), "");
    combo.send(&mut log, &());
    assert_eq!(log.take(), "combo");
}

#[test]
fn a_rule_without_a_target_keeps_the_state_and_its_time() {
    graph! {
        #[graph(timed)]
        machine Counter(log: &mut Log) {
            input u8;
            state open = Noted("open");
            start -> open;
            open on n @ 1..=9 do { log.note(n); };
            open on 0;
        }
    }
    let (mut counter, mut log) = (Counter::new(), Log::default());
    counter.start(&mut log);
    counter.update(&mut log, ms(7));
    assert_eq!(counter.send(&mut log, &3), Step::Ran);
    assert_eq!(counter.send(&mut log, &0), Step::Ran);
    assert_eq!(counter.send(&mut log, &10), Step::Unhandled);
    assert_eq!(log.take(), "+open 3");
    assert_eq!(counter.time_in_state(), ms(7));
}

#[test]
fn on_and_after_together_ignore_an_early_input() {
    graph! {
        machine Debounce(_: &mut ()) {
            input ();
            state released;
            state pressed;
            start -> released;
            released -> pressed on () after 20ms;
        }
    }
    let mut button = Debounce::new();
    button.start(&mut ());
    assert_eq!(button.send(&mut (), &()), Step::Unhandled);
    button.update(&mut (), ms(20));
    assert_eq!(button.state(), Some(DebounceState::Released));
    button.send(&mut (), &());
    assert_eq!(button.state(), Some(DebounceState::Pressed));
}
