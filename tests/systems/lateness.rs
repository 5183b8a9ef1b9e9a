//! A driver on a coarse clock, and after a wake that comes late.

use crate::support::{Rig, ms};
use crate::tasks::{Ask, Reply, Requests, request};
use statescript::{Done, Tick, Timer, prelude::*};
use std::pin::pin;
use std::task::Poll;
use std::time::Duration;
use tokio::sync::mpsc;

const HOUR: Duration = Duration::from_secs(3600);

graph! {
    graph Metronome(beats: &mut u32) {
        param period: Duration = ms(10);
        state tick = Tick::new(self.period);
        start -> tick;
        tick.Fired -> do { *beats += 1; };
    }

    machine Blink(beats: &mut u32) {
        param period: Duration = ms(10);
        state lit;
        start -> lit;
        lit -> lit after (self.period) do { *beats += 1; };
    }

    machine Retry(requests: &mut Requests) {
        state asking: Reply = request(requests);
        state backing_off = Timer::secs(1.0);
        start -> asking;
        asking._ -> halt;
        asking -> backing_off after 3s;
        backing_off.Done -> asking;
    }

    /// Its I/O goes out through the context, and comes back as input.
    machine Call(calls: &mut u32) -> Option<u32> {
        input char;
        state calling { enter { *calls += 1; } }
        state resting;
        start -> calling;
        calling -> halt(Some(*calls)) on 'a';
        calling on 'n' do {};
        calling -> resting after 500ms;
        resting -> halt(None) on 'r';
        resting -> calling after 500ms;
    }
}

#[test]
fn an_hour_at_32768_hz_loses_no_tick() {
    let (rig, mut beats) = (Rig::at(32_768), 0);
    rig.run(
        pin!(rig.driver().run(&mut Metronome::new(), &mut beats)),
        HOUR + ms(1),
    );
    assert_eq!(beats, 360_000);
}

#[test]
fn neither_ticks_nor_transitions_drift_on_any_clock() {
    for hertz in [1000, 1024, 32_768, 48_000] {
        for micros in [300, 7_001, 16_667] {
            let (period, mut counts) = (Duration::from_micros(micros), [0; 2]);
            let (rig, mut item) = (Rig::at(hertz), Metronome::new().with_period(period));
            rig.run(
                pin!(rig.driver().run(&mut item, &mut counts[0])),
                ms(10_000),
            );
            let (rig, mut item) = (Rig::at(hertz), Blink::new().with_period(period));
            rig.run(
                pin!(rig.driver().run(&mut item, &mut counts[1])),
                ms(10_000),
            );
            assert_eq!(
                counts.map(u64::from),
                [10_000_000 / micros; 2],
                "{hertz} Hz"
            );
        }
    }
}

#[test]
fn the_tolerance_covers_a_clock_as_coarse_as_the_waits() {
    let (rig, mut beats, mut blink) = (Rig::at(100), 0, Blink::new().with_period(ms(4)));
    let driver = rig.driver().tolerance(ms(10));
    rig.run(pin!(driver.run(&mut blink, &mut beats)), ms(10_000));
    assert_eq!(beats, 2500);
}

/// The beats of an item that runs for a second, with a stall in the middle.
fn beats_with_stall(item: &mut impl statescript::Script<u32>, stall: Duration) -> u32 {
    let (rig, mut beats) = (Rig::new(), 0);
    let mut run = Box::pin(rig.driver().run(item, &mut beats));
    rig.run(run.as_mut(), ms(499));
    rig.stall(stall);
    rig.run(run.as_mut(), ms(501) - stall);
    drop(run);
    beats
}

#[test]
fn a_tick_makes_up_for_any_stall() {
    assert_eq!(beats_with_stall(&mut Metronome::new(), ms(400)), 100);
}

#[test]
fn a_new_wait_makes_up_for_at_most_half_of_itself() {
    let blink = || Blink::new().with_period(ms(100));
    assert_eq!(beats_with_stall(&mut blink(), ms(51)), 10);
    assert_eq!(beats_with_stall(&mut blink(), ms(52)), 9);
}

#[test]
fn a_late_wake_takes_one_timeout_and_then_waits_in_full() {
    let (rig, mut retry, mut requests) = (Rig::new(), Retry::new(), Requests::new());
    let mut run = Box::pin(rig.driver().run(&mut retry, &mut requests));
    rig.run(run.as_mut(), ms(0));
    rig.stall(HOUR);
    rig.run(run.as_mut(), ms(4999));
    drop(run);
    assert_eq!(requests.len(), 2);

    let (rig, mut call, mut calls) = (Rig::new(), Call::new(), 0);
    let mut run = Box::pin(rig.driver().run(&mut call, &mut calls));
    rig.run(run.as_mut(), ms(0));
    rig.stall(HOUR);
    rig.run(run.as_mut(), ms(499));
    drop(run);
    assert_eq!(calls, 1);
}

#[test]
fn a_future_that_is_ready_wins_over_a_timeout_that_has_passed() {
    let (rig, mut ask, mut requests) = (Rig::new(), Ask::new(), Requests::new());
    ask.start(&mut requests);
    let answer = requests.remove(0);
    let mut run = pin!(rig.driver().run(&mut ask, &mut requests));
    rig.run(run.as_mut(), ms(0));
    answer.send(8).unwrap();
    rig.stall(HOUR);
    assert_eq!(rig.run(run, ms(0)), Some(Some(8)));
}

/// The exit of a call whose inputs queue up during a stall.
fn call_after_stall(queued: &str) -> Option<Option<u32>> {
    let (rig, mut call, mut calls) = (Rig::new(), Call::new(), 0);
    let (inputs, mut inbox) = mpsc::unbounded_channel();
    let mut run = pin!(
        rig.driver()
            .run_with(&mut call, &mut calls, |cx| inbox.poll_recv(cx))
    );
    rig.run(run.as_mut(), ms(0));
    queued.chars().for_each(|input| inputs.send(input).unwrap());
    rig.stall(HOUR);
    rig.run(run, ms(0))
}

#[test]
fn an_input_that_is_waiting_wins_over_a_timeout_that_has_passed() {
    assert_eq!(call_after_stall("nna"), Some(Some(1)));
}

#[test]
fn an_input_for_the_state_after_the_deadline_is_not_lost() {
    assert_eq!(call_after_stall("r"), Some(None));
}

#[test]
fn a_flood_of_inputs_does_not_hold_off_a_deadline() {
    graph! {
        machine Flooded(rig: &mut &Rig) {
            input ();
            state busy;
            start -> busy;
            busy on () do { rig.stall(ms(1)); };
            busy -> halt after 100ms;
        }
    }
    let (rig, mut flooded) = (Rig::new(), Flooded::new());
    let mut ctx = &rig;
    let run = rig
        .driver()
        .run_with(&mut flooded, &mut ctx, |_| Poll::Ready(Some(())));
    assert_eq!(rig.run(pin!(run), HOUR), Some(Done::Done));
    assert_eq!(rig.now(), ms(132));
}

#[test]
fn on_time_it_does_what_advance_and_send_would() {
    graph! {
        machine Pump(log: &mut Vec<u8>) {
            input u8;
            #[parallel]
            state running {
                state valve {
                    state shut { enter { log.push(0); } }
                    state open = Timer::millis(14) with { exit { log.push(1); } };
                    start -> shut;
                    shut -> open on 0;
                    shut -> open after 38ms;
                    defer open on 0 for 6ms;
                    open.Done -> shut;
                }
                state lamp {
                    state lit;
                    start -> lit;
                    lit -> lit after 22ms do { log.push(2); };
                    lit on 1 after 10ms do { log.push(3); };
                }
            }
            start -> running;
        }
    }
    for seed in 0..50 {
        let mut dice = fastrand::Rng::with_seed(seed);
        // The odd microsecond keeps each input off the deadlines, where the driver puts it first.
        let gap = |millis| ms(millis) + Duration::from_micros(1);
        let script: Vec<_> = (0..40)
            .map(|_| (gap(dice.u64(..50)), dice.u8(..3)))
            .collect();

        let (mut pump, mut expected) = (Pump::new(), Vec::new());
        pump.start(&mut expected);
        for (gap, input) in &script {
            pump.advance(&mut expected, *gap);
            pump.send(&mut expected, input);
        }
        pump.stop(&mut expected);

        let (rig, mut log) = (Rig::new(), Vec::new());
        let (inputs, mut inbox) = mpsc::unbounded_channel();
        let driver = rig.driver();
        let mut run = Box::pin(driver.run_with(&mut pump, &mut log, |cx| inbox.poll_recv(cx)));
        for (gap, input) in &script {
            rig.run(run.as_mut(), *gap);
            inputs.send(*input).unwrap();
        }
        rig.run(run.as_mut(), ms(0));
        drop(run);
        assert_eq!(log, expected, "seed {seed}");
    }
}
