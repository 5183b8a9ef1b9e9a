//! Parallel blocks.

use crate::support::{Log, Noted, ms};
use core::time::Duration;
use statescript::{Wake, prelude::*};

graph! {
    machine Band(log: &mut Log) {
        input str;
        #[parallel]
        state playing {
            exit(reason) { log.note(format_args!("-playing:{reason:?}")); }
            state drums {
                state beat = Noted("beat");
                state fill = Noted("fill");
                start -> beat;
                beat -> fill on "go";
            }
            state bass {
                state groove = Noted("groove");
                state solo = Noted("solo");
                start -> groove;
                groove -> solo on "go" in fill;
                groove -> silent on "cut";
            }
            state lights = Noted("lights");
            lights on "cut" do { log.note("too late"); };
            lights -> silent in fill & solo;
        }
        state silent = Noted("silent");

        start -> playing;
        playing -> silent on "go";
        silent -> solo & fill on "go";
    }
}

fn started() -> (Band, Log) {
    let (mut band, mut log) = (Band::new(), Log::default());
    band.start(&mut log);
    assert_eq!(log.take(), "+beat +groove +lights");
    (band, log)
}

#[test]
fn each_region_finishes_its_transition_before_the_next_is_asked() {
    let (mut band, mut log) = started();
    assert_eq!(band.send(&mut log, "go"), Step::Ran);
    assert_eq!(
        log.take(),
        "-beat:Interrupted +fill -groove:Interrupted +solo"
    );
    assert_eq!(band.send(&mut log, "what"), Step::Unhandled);
}

#[test]
fn the_region_that_leaves_goes_first_and_later_ones_are_not_asked() {
    let (mut band, mut log) = started();
    band.send(&mut log, "cut");
    assert_eq!(
        log.take(),
        "-groove:Interrupted -beat:Disabled -lights:Disabled -playing:Interrupted +silent"
    );
}

#[test]
fn several_targets_are_entered_in_the_order_of_their_regions() {
    let (mut band, mut log) = started();
    band.send(&mut log, "cut");
    log.take();
    band.send(&mut log, "go");
    assert_eq!(log.take(), "-silent:Interrupted +fill +solo +lights");
}

graph! {
    machine Race(_: &mut ()) {
        input char;
        #[parallel]
        state both {
            state a { state a_runs; state a_done; start -> a_runs; a_runs -> a_done on 'a'; }
            state b { state b_runs; state b_done; start -> b_runs; b_runs -> b_done after 1s; }
        }
        state next;
        start -> both;
        both -> next in a_done & b_done;
    }
}

#[test]
fn a_test_is_due_at_once_while_it_holds_and_keeps_nothing_awake_otherwise() {
    let mut race = Race::new();
    race.start(&mut ());
    race.advance(&mut (), ms(1000));
    assert_eq!(race.next_wake(), Wake::Never);
    race.send(&mut (), &'a');
    assert_eq!(race.next_wake(), Wake::In(Duration::ZERO));
    race.advance(&mut (), Duration::ZERO);
    assert_eq!(race.state(), Some(RaceState::Next));
}

#[test]
fn a_paused_machine_stops_in_every_region() {
    let mut race = Race::new();
    race.start(&mut ());
    race.pause();
    assert_eq!(race.send(&mut (), &'a'), Step::Ignored);
    assert_eq!(race.advance(&mut (), ms(5000)), Step::Ignored);
    assert_eq!(race.next_wake(), Wake::Never);
    assert!(race.is_active(RaceState::ARuns) && race.is_active(RaceState::BRuns));
}
