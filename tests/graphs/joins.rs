//! `join`, which waits for every wire into it.

use crate::support::{Log, Noted, ms};
use statescript::{Tick, Timer, prelude::*};

graph! {
    #[derive(Clone, Debug, PartialEq)]
    graph Beat(log: &mut Log) {
        state fast = Tick::millis(100);
        state slow = Tick::millis(250);
        join both;
        start -> fast, slow;
        fast.Fired -> both;
        slow.Fired -> both;
        both -> do { log.note("beat"); };
    }

    graph Ritual(log: &mut Log) {
        input bool;
        var is_lit: bool = true;
        listen torch = lit do { self.is_lit = *lit; };
        watch lit = self.is_lit;
        state chant = Timer::secs(1);
        state portal = Noted("portal");
        join ready;
        start -> torch, lit, chant;
        lit.true -> ready;
        chant.Done -> ready;
        ready -> portal;
    }

    graph Stranded(log: &mut Log) {
        state wait = Timer::secs(1);
        condition never = false;
        join both;
        start -> wait, never;
        wait.Done -> both;
        never.true -> both;
        both -> do { log.note("both"); };
    }
}

#[test]
fn it_fires_once_all_have_arrived_and_then_waits_anew() {
    let (mut beat, mut log) = (Beat::new(), Log::default());
    beat.start(&mut log);
    beat.advance(&mut log, ms(249));
    assert_eq!(log.take(), "", "two arrivals on one wire are one");
    beat.advance(&mut log, ms(1));
    assert_eq!(log.take(), "beat");
    beat.advance(&mut log, ms(249));
    assert_eq!(log.take(), "");
    beat.advance(&mut log, ms(1));
    assert_eq!(log.take(), "beat");
}

#[test]
fn a_restart_forgets_arrivals() {
    let (mut beat, mut fresh, mut log) = (Beat::new(), Beat::new(), Log::default());
    beat.start(&mut log);
    beat.advance(&mut log, ms(100));
    beat.restart(&mut log);
    fresh.start(&mut log);
    assert_eq!(beat, fresh);
}

#[test]
fn a_disable_forgets_the_arrival_and_passes_on() {
    let (mut ritual, mut log) = (Ritual::new(), Log::default());
    ritual.start(&mut log);
    let mut light = |is_lit: bool, millis: u64| {
        ritual.send(&mut log, &is_lit);
        ritual.update(&mut log, ms(millis));
        log.take()
    };
    assert_eq!(light(false, 0), "");
    assert_eq!(light(false, 1000), "", "only the chant has arrived");
    assert_eq!(light(true, 0), "+portal");
    assert_eq!(light(false, 0), "-portal:Disabled");
    assert_eq!(light(true, 0), "", "the chant's arrival was used up");
}

#[test]
fn it_does_not_keep_the_graph_running() {
    let (mut stranded, mut log) = (Stranded::new(), Log::default());
    stranded.start(&mut log);
    assert!(stranded.update(&mut log, ms(1000)).finished().is_some());
    assert_eq!(log.take(), "");
}
