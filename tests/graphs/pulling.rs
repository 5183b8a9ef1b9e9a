//! `pull`, by which a graph sends itself what waits in a queue.

use crate::support::ms;
use core::time::Duration;
use statescript::{Done, Timer, Tracer, Wake, prelude::*, trace::Event};
use std::collections::VecDeque;

#[derive(Default)]
struct Io {
    inbox: VecDeque<u32>,
    heard: Vec<u32>,
}

graph! {
    graph Countdown(io: &mut Io) {
        input u32;
        pull io.inbox.pop_front();
        state open = Timer::secs(10);
        listen count = number @ 1..=5000 do {
            io.heard.push(*number);
            io.inbox.extend((*number > 1).then(|| number - 1));
        };
        listen quit = 0;
        start -> open;
        open.subgraph -> count, quit;
        quit.Heard -> halt;
    }
}

fn started() -> (Countdown, Io) {
    let (mut graph, mut io) = (Countdown::new(), Io::default());
    graph.start(&mut io);
    (graph, io)
}

#[test]
fn start_send_and_update_all_end_by_pulling() {
    let (mut graph, mut io) = (Countdown::new(), Io::default());
    io.inbox.push_back(2);
    graph.start(&mut io);
    graph.send(&mut io, &3);
    io.inbox.push_back(1);
    assert_eq!(graph.next_wake(), Wake::In(ms(10_000)));
    graph.update(&mut io, ms(1));
    assert_eq!(io.heard, [2, 1, 3, 2, 1, 1]);
}

#[test]
fn the_step_is_that_of_the_callers_input_unless_the_graph_finishes() {
    let (mut graph, mut io) = started();
    io.inbox.push_back(1);
    assert_eq!(graph.send(&mut io, &9999), Step::Unhandled);
    io.inbox.extend([0, 7]);
    assert_eq!(graph.send(&mut io, &9999), Step::Finished(Done::Done));
    assert_eq!(io.inbox, [7]);
}

#[test]
fn a_paused_graph_pulls_nothing() {
    let (mut graph, mut io) = started();
    graph.pause();
    io.inbox.push_back(1);
    assert_eq!(graph.update(&mut io, ms(1)), Step::Ignored);
    assert_eq!(io.inbox, [1]);
}

#[test]
fn after_1024_steps_it_returns_and_is_due_at_once() {
    let ((mut graph, mut io), mut recorder) = (started(), Limits(0));
    graph.traced(&mut recorder).send(&mut io, &1500);
    assert_eq!((io.heard.len(), recorder.0), (1 + 1024, 1));
    assert_eq!(graph.next_wake(), Wake::In(Duration::ZERO));
    graph.advance(&mut io, ms(1000));
    assert!(io.heard.iter().copied().eq((1..=1500).rev()));
    assert_eq!(graph.next_wake(), Wake::In(ms(9000)));
}

struct Limits(u32);

impl Tracer for Limits {
    fn on_event(&mut self, event: Event) {
        self.0 += u32::from(matches!(event, Event::StepLimit(_)));
    }
}
