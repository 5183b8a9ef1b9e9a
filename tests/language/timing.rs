//! Delays that change, catching up, and timers that are touched in mid-run.

use crate::support::{Log, ms};
use core::time::Duration;
use statescript::{Repeat, Tick, Timer, Wake, prelude::*};

#[test]
fn a_delay_in_parentheses_is_read_anew_in_each_update() {
    graph! {
        machine Patience(limit: &mut u64) {
            state waiting;
            start -> waiting;
            waiting -> halt after (ms(*limit));
        }
    }
    let mut patience = Patience::new();
    patience.start(&mut 10);
    assert_eq!(patience.next_wake(), Wake::EveryUpdate);
    assert_eq!(patience.update(&mut 50, ms(20)), Step::Ran);
    assert!(patience.update(&mut 20, ms(0)).finished().is_some());
}

graph! {
    #[graph(auto_start)]
    graph Capped(firings: &mut [u32; 2]) {
        state tick = Tick::millis(10).max_catch_up(2);
        state repeat = Repeat::millis(10).times(3).max_catch_up(2);
        start -> tick, repeat;
        tick.Fired -> do { firings[0] += 1; };
        repeat.Fired -> do { firings[1] += 1; };
    }
}

#[test]
fn a_cap_drops_a_ticks_firings_and_puts_off_a_repeats() {
    let (mut capped, mut firings) = (Capped::new(), [0; 2]);
    capped.update(&mut firings, ms(95));
    assert_eq!(firings, [2, 2]);
    capped.update(&mut firings, ms(5));
    assert_eq!(firings, [3, 3]);
    assert!(capped.active().eq([CappedState::Tick]));
}

#[test]
fn under_advance_a_cap_applies_to_each_slice() {
    let (mut capped, mut firings) = (Capped::new(), [0; 2]);
    capped.advance(&mut firings, ms(95));
    assert_eq!(firings, [9, 3]);

    let (mut capped, mut firings) = (Capped::new(), [0; 2]);
    capped.advance(&mut firings, Duration::MAX);
    assert_eq!(firings, [4096 + 2, 3]);
}

#[test]
fn states_that_extend_their_owner_in_their_last_call_get_the_rest_of_the_step() {
    graph! {
        graph Leech(log: &mut Log) {
            var extended: bool = false;
            state life = Timer::millis(20);
            state pulse = Tick::millis(10);
            start -> life;
            life.subgraph -> pulse;
            pulse.Fired -> do {
                log.note("pulse");
                if !core::mem::replace(&mut self.extended, true) {
                    life.unwrap().extend(ms(100));
                }
            };
        }
    }
    let (mut leech, mut log) = (Leech::new(), Log::default());
    leech.start(&mut log);
    leech.update(&mut log, ms(45));
    assert_eq!(log.take(), "pulse pulse pulse pulse");
    assert_eq!(leech.states().life().unwrap().remaining(), ms(75));
}

#[test]
fn a_long_timer_is_exact_across_many_short_steps() {
    graph! {
        graph Egg(_: &mut ()) {
            state boil = Timer::secs(20);
            start -> boil;
        }
    }
    let mut egg = Egg::new();
    egg.start(&mut ());
    for frame in 1..2000 {
        egg.update(&mut (), ms(10));
        assert_eq!(egg.next_wake(), Wake::In(ms(20_000 - 10 * frame)));
    }
    assert!(egg.update(&mut (), ms(10)).finished().is_some());
}

#[test]
fn hooks_and_guards_see_a_built_in_state_up_to_date() {
    graph! {
        graph Bar(log: &mut Log) {
            state cast = Timer::millis(8) with {
                update { log.note(cast.progress()); }
                exit { log.note(cast.remaining().as_millis()); }
            };
            start -> cast;
        }

        machine Feint(log: &mut Log) {
            state swing = Timer::millis(8);
            start -> swing;
            swing -> halt if swing.progress() >= 0.5;
            swing.Done -> swing;
        }
    }
    let (mut bar, mut feint, mut log) = (Bar::new(), Feint::new(), Log::default());
    bar.start(&mut log);
    feint.start(&mut log);
    for _ in 0..2 {
        bar.update(&mut log, ms(2));
        feint.update(&mut log, ms(2));
    }
    bar.stop(&mut log);
    assert_eq!(log.take(), "0.25 0.5 4");
    assert_eq!(feint.status(), Status::Halted);
}

#[test]
fn a_timer_can_be_replaced_while_its_graph_is_paused() {
    graph! {
        graph Egg(_: &mut ()) {
            state boil = Timer::secs(1);
            start -> boil;
        }
    }
    let mut egg = Egg::new();
    egg.start(&mut ());
    egg.update(&mut (), ms(300));
    egg.pause();
    *egg.states_mut().boil().unwrap() = Timer::millis(10);
    egg.resume();
    assert_eq!(egg.update(&mut (), ms(9)), Step::Ran);
    assert!(egg.update(&mut (), ms(1)).finished().is_some());
}
