//! The ports of a user's own states.

use crate::support::{Log, Noted, ms};
use statescript::prelude::*;

/// The macro must not take these for the built-in states of the same names.
mod namesakes {
    use super::*;

    #[derive(Ports)]
    enum Rang {
        Done,
    }

    #[derive(State)]
    #[state(events = Rang)]
    struct Timer;

    impl Timer {
        fn millis(_: u64) -> Self {
            Self
        }
    }

    impl Behavior<Log> for Timer {
        fn on_update(&mut self, _: &mut Log, node: &mut ThisNode<Self>) {
            node.emit(Rang::Done);
        }
    }

    #[test]
    fn a_timer_whose_done_is_an_event_stays_active_beside_its_successor() {
        graph! {
            graph Chain(log: &mut Log) {
                state first = Timer::millis(100);
                state second = Timer::millis(100);
                state third = Noted("third");
                start -> first;
                first.Done -> second do { log.note("first"); };
                second.Done -> third;
            }
        }
        let (mut chain, mut log) = (Chain::new(), Log::default());
        chain.start(&mut log);
        chain.update(&mut log, ms(1));
        chain.update(&mut log, ms(1));
        assert_eq!(log.take(), "first first +third");
        assert!(chain.active().eq(ChainState::ALL));
    }

    #[test]
    fn a_built_in_works_under_another_name() {
        type Delay = statescript::Timer;

        graph! {
            graph Chain(log: &mut Log) {
                state first = Delay::millis(10);
                state second = Delay::millis(10);
                start -> first;
                first.Done -> second;
            }
        }
        let (mut chain, mut log) = (Chain::new(), Log::default());
        chain.start(&mut log);
        chain.advance(&mut log, ms(14));
        assert_eq!(chain.states().first(), None);
        assert_eq!(chain.states().second().unwrap().remaining(), ms(6));
    }
}

#[derive(Ports)]
enum Beep {
    Low,
    High,
}

#[derive(Ports)]
enum Door {
    Front,
    Back,
}

/// Asks its node for what the letters of the input say.
#[derive(State)]
#[state(events = Beep, subgraphs = Door, input = str)]
struct Porter;

impl Behavior<Log> for Porter {
    fn on_input(&mut self, _: &mut Log, orders: &str, node: &mut ThisNode<Self>) -> bool {
        for order in orders.chars() {
            match order {
                'F' => node.open(Door::Front),
                'f' => node.close(Door::Front),
                'B' => node.open(Door::Back),
                'l' => node.emit(Beep::Low),
                _ => node.emit_times(Beep::High, 2),
            }
        }
        true
    }
}

graph! {
    graph Lodge(log: &mut Log) {
        input str;
        state porter = Porter;
        state front = Noted("front");
        state back = Noted("back");
        start -> porter;
        porter.Low -> do { log.note("low"); };
        porter[5] -> do { log.note("high"); };
        porter.Front -> front;
        porter[7] -> back;
    }
}

fn with_front_open(orders: &str) -> String {
    let (mut lodge, mut log) = (Lodge::new(), Log::default());
    lodge.start(&mut log);
    lodge.send(&mut log, "F");
    log.take();
    lodge.send(&mut log, orders);
    log.take()
}

#[test]
fn closes_then_events_then_opens_are_delivered_in_port_order() {
    assert_eq!(
        with_front_open("Bhlf"),
        "-front:Disabled low high high +back"
    );
}

#[test]
fn opening_an_open_port_does_nothing() {
    assert_eq!(with_front_open("F"), "");
}

#[test]
fn close_then_open_restarts_the_subgraph() {
    assert_eq!(with_front_open("fF"), "-front:Disabled +front");
}

#[test]
fn open_then_close_leaves_the_port_closed() {
    assert_eq!(with_front_open("Ff"), "-front:Disabled");
}

#[test]
fn on_deactivate_can_be_limited_to_some_reasons() {
    graph! {
        graph Cast(log: &mut Log) {
            input char;
            state channel = statescript::Timer::millis(10);
            listen abort = 'a';
            listen again = 'r';
            start -> channel, abort, again;
            abort.Heard -> channel.abort;
            again.Heard -> channel.restart;
            channel.on_deactivate(Reason::Aborted | Reason::Disabled) -> do { log.note("refund"); };
            channel.on_deactivate(Reason::Finished) -> do { log.note("paid"); };
        }
    }
    let (mut cast, mut log) = (Cast::new(), Log::default());
    cast.start(&mut log);
    for key in "rar".chars() {
        cast.send(&mut log, &key);
    }
    cast.update(&mut log, ms(10));
    cast.send(&mut log, &'r');
    cast.stop(&mut log);
    assert_eq!(log.take(), "refund paid refund");
}

#[test]
fn a_timed_state_of_a_graph_counts_from_its_own_activation() {
    #[derive(State)]
    #[state(timed)]
    struct Stopwatch;

    impl Behavior<Log> for Stopwatch {
        fn on_update(&mut self, log: &mut Log, node: &mut ThisNode<Self>) {
            log.note(node.time_in_state().as_millis());
        }
    }

    graph! {
        graph Late(log: &mut Log) {
            state delay = statescript::Timer::millis(10);
            state stopwatch = Stopwatch;
            start -> delay;
            delay.Done -> stopwatch;
        }
    }
    let (mut late, mut log) = (Late::new(), Log::default());
    late.start(&mut log);
    for step in [10, 3, 4] {
        late.update(&mut log, ms(step));
    }
    assert_eq!(log.take(), "3 7");
}
