//! The names that blocks and expressions see, and what they may do with them.

use crate::support::{Log, Noted, ms};
use statescript::{Tick, Timer, prelude::*};
use std::rc::Rc;

#[test]
fn a_rule_may_move_out_of_its_source() {
    #[derive(State)]
    struct Basket {
        items: Vec<u8>,
    }

    impl Behavior<Log> for Basket {}

    graph! {
        machine Shop(log: &mut Log) {
            input ();
            var sold: Vec<u8> = Vec::new();
            state basket = Basket { items: vec![1, 2] };
            state paying(items: Vec<u8>, receipt: String);
            start -> basket;
            basket -> paying(basket.items, "thanks".into()) on () do { basket.items.push(3); };
            paying -> halt on () do { self.sold = paying.items; log.note(paying.receipt); };
        }
    }
    let (mut shop, mut log) = (Shop::new(), Log::default());
    shop.start(&mut log);
    shop.send(&mut log, &());
    shop.send(&mut log, &());
    assert_eq!(shop.vars().sold, [1, 2, 3]);
    assert_eq!(log.take(), "thanks");
}

#[test]
fn the_source_is_dropped_after_the_block_and_before_the_target_is_built() {
    graph! {
        machine Lease(owners: &mut Vec<usize>) {
            param token: Rc<()> = Rc::new(());
            state first(held: Rc<()>);
            state second = Timer::millis({ owners.push(Rc::strong_count(&self.token)); 1 });
            start -> first(self.token.clone());
            first -> second after 1ms do { owners.push(Rc::strong_count(&self.token)); };
            second.Done -> halt;
        }
    }
    let (mut lease, mut owners) = (Lease::new(), Vec::new());
    lease.start(&mut owners);
    lease.update(&mut owners, ms(1));
    assert_eq!(owners, [2, 1]);
}

#[test]
fn a_local_of_a_block_ends_with_the_block() {
    graph! {
        machine Scoped(log: &mut Log) {
            input u8;
            state idle;
            state got(n: u8) { enter { log.note(got.n); } }
            start -> idle;
            idle -> got(*n) on n do { let n = 0; log.note(n); };
        }
    }
    let (mut scoped, mut log) = (Scoped::new(), Log::default());
    scoped.start(&mut log);
    scoped.send(&mut log, &7);
    assert_eq!(log.take(), "0 7");
}

#[test]
fn return_leaves_only_its_block_in_a_machine() {
    graph! {
        machine Early(log: &mut Log) {
            param skip: bool = true;
            update { if self.skip { return; } log.note("skipped"); }
            state first = Noted("first") with {
                enter { if self.skip { return; } log.note("skipped"); }
                update { if self.skip { return; } log.note("skipped"); }
                exit { if self.skip { return; } log.note("skipped"); }
            };
            state second -> statescript::Done {
                check { self.skip.then_some(())?; Some(statescript::Done::Done) }
            }
            start -> first;
            first -> second if { if self.skip { return true; } false }
                do { if self.skip { return; } log.note("skipped"); };
            second.Done -> halt;
            on_change(from, to) { if to.is_some() { return; } log.note("halted"); }
        }
    }
    let (mut early, mut log) = (Early::new(), Log::default());
    early.start(&mut log);
    early.update(&mut log, ms(1));
    early.update(&mut log, ms(1));
    assert_eq!(log.take(), "+first -first:Interrupted halted");
}

#[test]
fn return_leaves_only_its_block_in_a_graph() {
    graph! {
        graph Early(log: &mut Log) {
            param skip: bool = true;
            action act { if self.skip { return; } log.note("skipped"); }
            condition ask = { if self.skip { return true; } false };
            state last = Noted("last");
            start -> act do { if self.skip { return; } log.note("skipped"); };
            act -> ask;
            ask.true -> last;
        }
    }
    let mut log = Log::default();
    Early::new().start(&mut log);
    assert_eq!(log.take(), "+last");
}

graph! {
    graph Poison(log: &mut Log) {
        input ();
        state dot = Timer::millis(100);
        state stacks(count: u8);
        state pulse = Tick::millis(40);
        listen hit = ();
        action refresh {
            if let (Some(dot), Some(stacks)) = (dot, stacks) {
                dot.rewind();
                stacks.count += 1;
            }
        }
        start -> dot;
        dot.subgraph -> stacks(1), pulse, hit;
        hit.Heard -> refresh;
        pulse.Fired -> do { log.note(stacks.map_or(0, |stacks| stacks.count)); };
        dot.on_deactivate -> do { log.note(format_args!("{}/{}", dot.is_some(), pulse.is_some())); };
    }
}

#[test]
fn a_block_changes_other_states_by_name() {
    let (mut poison, mut log) = (Poison::new(), Log::default());
    poison.start(&mut log);
    poison.update(&mut log, ms(70));
    poison.send(&mut log, &());
    assert_eq!(poison.states().dot().unwrap().remaining(), ms(100));
    poison.update(&mut log, ms(99));
    assert_eq!(log.take(), "1 2 2 2");
}

#[test]
fn a_name_is_none_once_its_state_is_marked_inactive() {
    let (mut poison, mut log) = (Poison::new(), Log::default());
    poison.start(&mut log);
    poison.stop(&mut log);
    assert_eq!(log.take(), "false/true");
}

#[test]
fn a_pattern_or_a_function_of_a_states_name_hides_the_state() {
    fn charge(level: u8) -> u8 {
        level * 2
    }

    graph! {
        machine Hiding(log: &mut Log) {
            input u8;
            state charge(level: u8) { enter { log.note(charge(4)); } }
            start -> charge(1);
            charge -> halt on charge do { log.note(charge); };
        }
    }
    let (mut hiding, mut log) = (Hiding::new(), Log::default());
    hiding.start(&mut log);
    hiding.send(&mut log, &5);
    assert_eq!(log.take(), "8 5");
}

#[test]
fn format_strings_capture_the_names_that_the_macro_provides() {
    graph! {
        machine Ticking(log: &mut Log) {
            state tick = Timer::millis(5) with { exit { log.note(format!("{tick:?}").starts_with("Timer")); } };
            start -> tick;
            tick.Done -> halt do { log.note(format!("{tick:?}").starts_with("Timer")); };
        }

        graph Peeking(log: &mut Log) {
            state tick = Timer::millis(5);
            start -> tick;
            tick.subgraph -> do { log.note(format!("{tick:?}").starts_with("Some")); };
        }
    }
    let (mut ticking, mut log) = (Ticking::new(), Log::default());
    ticking.start(&mut log);
    ticking.update(&mut log, ms(5));
    Peeking::new().start(&mut log);
    assert_eq!(log.take(), "true true true");
}

#[test]
fn keywords_of_the_language_and_of_rust_can_name_nodes() {
    graph! {
        machine Words(log: &mut Log) {
            state state;
            state jump;
            state r#move(r#type: u8 = 2) { enter { log.note(r#move.r#type); } }
            state update;
            start -> state;
            state -> jump after 1ms;
            jump -> r#move after 1ms;
            r#move -> update after 1ms;
            jump Home -> state;
            on_change(from, to) { log.note(to.unwrap()); }
        }
    }
    let (mut words, mut log) = (Words::new(), Log::default());
    words.start(&mut log);
    words.advance(&mut log, ms(3));
    assert_eq!(log.take(), "state jump 2 move update");
}

#[test]
fn a_guard_may_hold_closures_arrows_and_generic_arguments() {
    graph! {
        machine Picky(items: &mut Vec<u8>) {
            state waiting;
            start -> waiting;
            waiting -> halt if items.iter().map(|n| -> u32 { u32::from(*n) }).sum::<u32>() > 3
                && matches!(items[..], [_, _]) do { items.clear(); };
        }
    }
    let (mut picky, mut items) = (Picky::new(), vec![4]);
    picky.start(&mut items);
    assert_eq!(picky.update(&mut items, ms(1)), Step::Ran);
    items.push(0);
    picky.update(&mut items, ms(1));
    assert!(items.is_empty());
}

#[derive(ExitEvents)]
enum Found {
    Word(String),
}

#[test]
fn a_payload_is_lent_to_a_wires_block_and_moved_into_its_last_target() {
    graph! {
        graph Spread(log: &mut Log) {
            state search -> Found { check { Some(Found::Word("owl".into())) } }
            action say(word: String) { log.note(word); }
            start -> search;
            search.Word(word) -> say(word.to_uppercase()), say(word) do { log.note(word.len()); };
        }
    }
    let mut log = Log::default();
    Spread::new().start(&mut log);
    assert_eq!(log.take(), "3 OWL owl");
}

#[test]
fn a_payload_whose_guard_fails_is_left_for_the_next_rule() {
    graph! {
        machine Plural(log: &mut Log) {
            state search -> Found { check { Some(Found::Word("owl".into())) } }
            state say(word: String) { enter { log.note(&say.word); } }
            start -> search;
            search.Word(word) -> say(word) if word.ends_with('s');
            search.Word(mut word) -> say(word) do { word.push('s'); };
        }
    }
    let (mut plural, mut log) = (Plural::new(), Log::default());
    plural.start(&mut log);
    plural.update(&mut log, ms(0));
    assert_eq!(log.take(), "owls");
}
