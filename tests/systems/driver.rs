//! What wakes a driver, and what it does with the item at each end.

use crate::support::{Rig, ms};
use crate::tasks::{Ask, Patient, Race, Requests};
use statescript::{BoxTask, Done, Script, Task, Wake, prelude::*};
use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::pin::pin;
use std::task::Poll;
use std::time::Duration;
use tokio::sync::{mpsc, oneshot};

const HOUR: Duration = Duration::from_secs(3600);

type Shared = RefCell<Requests>;
type Nested = Box<dyn for<'a> Script<&'a Shared, Exit = Option<u8>>>;

graph! {
    machine Wait(requests: &mut &Shared) -> Option<u8> {
        state asking: crate::tasks::Reply = crate::tasks::request(&mut requests.borrow_mut());
        start -> asking;
        asking.Ok(answer) -> halt(Some(answer));
        asking.Err(_) -> asking;
    }

    graph Middle(requests: &mut &Shared) -> Option<u8> {
        state inner: Nested = Box::new(Wait::new()) as Nested;
        state again: crate::tasks::Reply = crate::tasks::request(&mut requests.borrow_mut());
        start -> inner;
        inner._ -> again;
        again.Ok(answer) -> halt(Some(answer));
        again.Err(_) -> ;
        complete None;
    }

    machine Outer(requests: &mut &Shared) -> Option<u8> {
        state middle = Middle::new();
        start -> middle;
        middle.Some(answer) -> halt(Some(answer));
        middle.None -> halt(None);
    }

    machine Lamp(log: &mut Vec<&'static str>) -> Option<char> {
        input char;
        state dark;
        state lit { enter { log.push("on"); } exit { log.push("off"); } }

        start -> lit;
        dark -> lit on '+';
        lit -> dark after 30s;
        lit on '!' do { panic!("the bulb has burst") };
        _ -> halt(Some('q')) on 'q';
    }
}

#[test]
fn a_waker_reaches_a_task_through_a_machine_a_graph_and_a_box() {
    let (rig, requests, mut outer) = (Rig::new(), Shared::default(), Outer::new());
    let mut ctx = &requests;
    let mut run = pin!(rig.driver().run(&mut outer, &mut ctx));
    assert_eq!(rig.run(run.as_mut(), HOUR), None);
    // A dropped request is made again, and the new task is polled without a further wake.
    requests.borrow_mut().clear();
    assert_eq!(rig.run(run.as_mut(), HOUR), None);
    requests.borrow_mut().remove(0).send(1).unwrap();
    assert_eq!(rig.run(run.as_mut(), HOUR), None);
    requests.borrow_mut().remove(0).send(2).unwrap();
    assert_eq!(rig.run(run, ms(0)), Some(Some(2)));
    assert_eq!(rig.polls.get(), 4);
}

#[test]
fn a_task_from_a_frame_loop_gets_the_waker_of_each_poll() {
    let (mut race, mut requests) = (Race::new(), Requests::new());
    race.start(&mut requests);
    race.update(&mut requests, ms(16));
    let (answer, first, second) = (requests.remove(0), Rig::new(), Rig::new());
    let mut run = pin!(first.driver().run(&mut race, &mut requests));
    assert_eq!(first.run(run.as_mut(), HOUR), None);
    assert_eq!(second.run(run.as_mut(), HOUR), None);
    answer.send(5).unwrap();
    assert_eq!(second.run(run, ms(0)), Some(Some(5)));
}

#[test]
fn a_kept_task_that_was_woken_while_away_is_polled_on_return() {
    let (mut patient, mut requests) = (Patient::new(), Requests::new());
    patient.start(&mut requests);
    let (answer, rig) = (requests.remove(0), Rig::new());
    let (inputs, mut inbox) = mpsc::unbounded_channel();
    let driver = rig.driver();
    let mut run = pin!(driver.run_with(&mut patient, &mut requests, |cx| inbox.poll_recv(cx)));
    inputs.send(()).unwrap();
    rig.run(run.as_mut(), HOUR);
    answer.send(3).unwrap();
    assert_eq!(rig.run(run.as_mut(), HOUR), None);
    inputs.send(()).unwrap();
    assert_eq!(rig.run(run, ms(0)), Some(Ok(3)));
}

#[test]
fn a_timeout_wakes_it_once() {
    let (rig, mut ask, mut requests) = (Rig::new(), Ask::new(), Requests::new());
    let exit = rig.run(pin!(rig.driver().run(&mut ask, &mut requests)), HOUR);
    assert_eq!(
        (exit, rig.now(), rig.polls.get()),
        (Some(None), ms(3000), 2)
    );
}

#[test]
fn an_input_comes_after_the_time_that_was_slept() {
    graph! {
        #[graph(timed)]
        machine Idle(_: &mut ()) {
            input ();
            state idle;
            start -> idle;
            idle on () do {};
        }
    }
    let (rig, mut idle, ctx) = (Rig::new(), Idle::new(), &mut ());
    let (inputs, mut inbox) = mpsc::unbounded_channel();
    let mut recorder = Calls::default();
    let driver = rig.driver().traced(&mut recorder);
    let mut run = Box::pin(driver.run_with(&mut idle, ctx, |cx| inbox.poll_recv(cx)));
    rig.run(run.as_mut(), ms(700));
    inputs.send(()).unwrap();
    rig.run(run.as_mut(), HOUR);
    drop(run);
    assert_eq!(recorder.0, ["Start", "Advance(700ms)", "Send", "Stop"]);
}

#[derive(Default)]
struct Calls(Vec<String>);

impl statescript::Tracer for Calls {
    fn on_call(&mut self, _: &'static statescript::Info, call: statescript::trace::Call) {
        self.0.push(format!("{call:?}"));
    }
}

#[test]
fn the_exit_is_given_whichever_call_finishes_the_item() {
    graph! {
        machine Ends(way: &mut u8) -> Option<u8> {
            input u8;
            state waiting;
            start -> halt(Some(0)) if *way == 0;
            start -> waiting;
            waiting -> halt(Some(1)) if *way == 1;
            waiting -> halt(Some(2)) on 2;
            waiting -> halt(Some(3)) after 1s;
        }
    }
    for mut way in 0..4 {
        let (rig, mut ends, expected) = (Rig::new(), Ends::new(), Some(Some(way)));
        let (inputs, mut inbox) = mpsc::unbounded_channel();
        inputs.send(way).unwrap();
        let run = rig
            .driver()
            .run_with(&mut ends, &mut way, |cx| inbox.poll_recv(cx));
        assert_eq!(rig.run(pin!(run), HOUR), expected);
        // An input that was not sent is still in its channel.
        assert_eq!(inbox.len(), usize::from(way < 2));
    }
}

#[test]
fn dropping_the_future_stops_the_item_and_cancels_its_tasks() {
    let (rig, mut lamp, mut log) = (Rig::new(), Lamp::new(), Vec::new());
    assert_eq!(
        rig.run(pin!(rig.driver().run(&mut lamp, &mut log)), ms(5)),
        None
    );
    assert_eq!((log, lamp.status()), (vec!["on", "off"], Status::Halted));

    let (mut race, mut requests) = (Race::new(), Requests::new());
    race.start(&mut requests);
    drop(rig.driver().run(&mut race, &mut requests));
    assert!(requests.len() == 2 && requests.iter().all(oneshot::Sender::is_closed));
}

#[test]
fn a_halted_item_is_restarted_and_a_paused_one_resumed() {
    for (prepare, expected) in [
        (
            Lamp::stop as fn(&mut _, &mut _),
            &["on", "off", "on", "off"][..],
        ),
        (|lamp: &mut Lamp, _| lamp.pause(), &["on", "off"]),
    ] {
        let (rig, mut lamp, mut log) = (Rig::new(), Lamp::new(), Vec::new());
        lamp.start(&mut log);
        prepare(&mut lamp, &mut log);
        let run = rig
            .driver()
            .run_with(&mut lamp, &mut log, |_| Poll::Ready(Some('q')));
        assert_eq!(rig.run(pin!(run), HOUR), Some(Some('q')));
        assert_eq!(log, expected);
    }
}

#[test]
fn no_hook_runs_after_one_has_panicked() {
    let (rig, mut lamp, mut log) = (Rig::new(), Lamp::new(), Vec::new());
    let run = rig
        .driver()
        .run_with(&mut lamp, &mut log, |_| Poll::Ready(Some('!')));
    assert!(catch_unwind(AssertUnwindSafe(|| rig.run(pin!(run), HOUR))).is_err());
    assert_eq!(log, ["on"]);
}

#[test]
fn inputs_that_have_ended_are_not_polled_again() {
    let (rig, mut lamp, mut log, mut polls) = (Rig::new(), Lamp::new(), Vec::new(), 0);
    let run = rig.driver().run_with(&mut lamp, &mut log, |_| {
        polls += 1;
        Poll::Ready(None::<char>)
    });
    assert_eq!(rig.run(pin!(run), HOUR), None);
    assert_eq!((polls, rig.polls.get()), (1, 2));
}

#[test]
fn a_guard_is_polled_at_the_period() {
    graph! {
        machine Level(rig: &mut &Rig) {
            state low;
            start -> low;
            low -> halt if rig.now() >= ms(95);
        }
    }
    let (rig, mut level) = (Rig::new(), Level::new());
    let mut ctx = &rig;
    let run = rig.driver().poll_every(ms(10)).run(&mut level, &mut ctx);
    assert_eq!(rig.run(pin!(run), HOUR), Some(Done::Done));
    assert_eq!((rig.now(), rig.polls.get()), (ms(100), 11));
}

#[test]
fn endless_work_yields_and_lets_input_in() {
    graph! {
        machine Pump(count: &mut u32) {
            input ();
            state reading: BoxTask<Done> = Task::boxed(async { Done::Done });
            start -> reading;
            reading.Done -> reading do { *count += 1; };
            reading -> halt on () if *count >= 1000;
        }
    }
    let (rig, mut pump, mut count) = (Rig::new(), Pump::new(), 0);
    let run = rig
        .driver()
        .run_with(&mut pump, &mut count, |_| Poll::Ready(Some(())));
    assert_eq!(rig.run(pin!(run), ms(0)), Some(Done::Done));
    assert!(count == 1000 && rig.polls.get() > 10);
}

#[test]
fn ready_tasks_follow_each_other_without_a_sleep() {
    graph! {
        machine Drain(left: &mut u32) {
            state reading: BoxTask<Done> = Task::boxed(async { Done::Done });
            start -> reading;
            reading.Done -> halt if *left == 0;
            reading.Done -> reading do { *left -= 1; };
        }
    }
    let (rig, mut drain, mut left) = (Rig::new(), Drain::new(), 1000);
    let run = rig.driver().run(&mut drain, &mut left);
    assert_eq!(rig.run(pin!(run), ms(0)), Some(Done::Done));
}

#[test]
fn a_state_that_is_always_due_holds_up_neither_time_nor_the_executor() {
    #[derive(State)]
    struct Stuck;

    impl Behavior<()> for Stuck {
        fn next_wake(&self) -> Wake {
            Wake::In(Duration::ZERO)
        }
    }

    graph! {
        machine Holder(_: &mut ()) {
            state stuck = Stuck;
            start -> stuck;
            stuck -> halt after 50ms;
        }
    }
    let (rig, mut holder, ctx) = (Rig::new(), Holder::new(), &mut ());
    let exit = rig.run(pin!(rig.driver().run(&mut holder, ctx)), HOUR);
    assert_eq!((exit, rig.now()), (Some(Done::Done), ms(50)));
}

#[test]
fn a_kept_task_outlives_the_driver_until_a_reset() {
    let (rig, mut patient, mut requests) = (Rig::new(), Patient::new(), Requests::new());
    rig.run(pin!(rig.driver().run(&mut patient, &mut requests)), HOUR);
    assert!(!requests[0].is_closed());
    patient.reset(&mut requests);
    assert!(requests[0].is_closed());
}
