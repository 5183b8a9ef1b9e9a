//! A nested item that a user's own call finishes or stops ends its state.

use crate::support::{Log, ms};
use core::time::Duration;
use statescript::{Done, Wake, prelude::*};

graph! {
    machine Door(_: &mut Log) {
        input bool;
        state shut;
        start -> shut;
        shut -> halt on true;
    }

    machine Vote(_: &mut Log) -> Option<()> {
        input bool;
        state open;
        start -> open;
        open -> halt(Some(())) on true;
    }

    graph Opener(log: &mut Log) {
        input bool;
        state door = Door::new();
        listen knock = false do { if let Some(door) = door { door.send(log, &true); } };
        start -> door;
        door.subgraph -> knock;
        door.Done -> do { log.note("open"); };
    }

    graph Pushing(log: &mut Log) {
        state door = Door::new() with { update { door.send(log, &true); } };
        start -> door;
        door.Done -> do { log.note("open"); };
    }

    graph Poll(log: &mut Log) {
        #[pool(2)]
        state votes = Vote::new();
        action close { votes.for_each(|vote| vote.stop(log)); }
        state first;
        start -> first;
        first.on_activate -> votes;
        start -> votes, close, first.abort;
        votes._ -> do { log.note("an exit that nobody gave"); };
        votes.on_deactivate(Reason::Finished) -> do { log.note("finished"); };
    }
}

#[test]
fn a_send_from_a_block_finishes_the_state_within_the_call() {
    let (mut opener, mut log) = (Opener::new(), Log::default());
    opener.start(&mut log);
    assert_eq!(opener.send(&mut log, &false), Step::Finished(Done::Done));
    assert_eq!(log.take(), "open");
}

#[test]
fn so_does_a_send_from_its_hook() {
    let (mut pushing, mut log) = (Pushing::new(), Log::default());
    pushing.start(&mut log);
    assert_eq!(pushing.update(&mut log, ms(1)), Step::Finished(Done::Done));
    assert_eq!(log.take(), "open");
}

#[test]
fn one_that_is_finished_from_outside_is_due_at_once() {
    let (mut opener, mut log) = (Opener::new(), Log::default());
    opener.start(&mut log);
    opener.states_mut().door().unwrap().pause();
    assert_eq!(opener.update(&mut log, ms(1)), Step::Ran);
    opener.states_mut().door().unwrap().resume();
    opener.states_mut().door().unwrap().send(&mut log, &true);
    assert_eq!(opener.next_wake(), Wake::In(Duration::ZERO));
    assert_eq!(opener.update(&mut log, ms(1)), Step::Finished(Done::Done));
    assert_eq!(log.take(), "open");
}

#[test]
fn of_several_exits_none_is_guessed() {
    let mut log = Log::default();
    assert_eq!(Poll::new().start(&mut log), Step::Finished(Done::Done));
    assert_eq!(log.take(), "finished");
}
