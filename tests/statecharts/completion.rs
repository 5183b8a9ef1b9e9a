//! `settle`, `pull` and `defer`.

use crate::support::{Log, ms};
use core::time::Duration;
use statescript::{Done, Timer, Wake, prelude::*};
use std::collections::VecDeque;

graph! {
    #[graph(settle)]
    machine Steps(log: &mut Log) {
        update { log.note("tick"); }
        state first { update { log.note("first"); } }
        state second = Timer::millis(0);
        state third -> Done { check { Some(Done::Done) } }
        start -> first;
        first -> second if true;
        second.Done -> third;
        third.Done -> halt;
    }

    machine AroundSteps(log: &mut Log) {
        state steps = Steps::new();
        start -> steps;
        steps.Done -> halt;
    }

    #[graph(settle)]
    machine Spinner(turns: &mut u32) {
        state spin { enter { *turns -= 1; } }
        state rest;
        start -> spin;
        spin -> spin if *turns > 0;
        spin -> rest if true;
    }
}

#[test]
fn settling_passes_through_instant_states_without_update_hooks() {
    let mut log = Log::default();
    assert_eq!(Steps::new().start(&mut log), Step::Finished(Done::Done));
    assert_eq!(log.take(), "");
}

#[test]
fn an_exit_from_settling_at_the_start_is_not_lost() {
    let (mut outer, mut log) = (AroundSteps::new(), Log::default());
    outer.start(&mut log);
    assert_eq!(outer.update(&mut log, ms(0)), Step::Finished(Done::Done));
}

#[test]
fn a_call_returns_at_its_limit_and_the_next_goes_on() {
    let (mut spinner, mut turns) = (Spinner::new(), 1500);
    assert_eq!(spinner.start(&mut turns), Step::Ran);
    assert_eq!(
        (turns, spinner.next_wake()),
        (1499 - 1024, Wake::In(Duration::ZERO))
    );
    spinner.pause();
    spinner.update(&mut turns, Duration::ZERO);
    spinner.resume();
    assert_eq!(spinner.next_wake(), Wake::In(Duration::ZERO));
    spinner.update(&mut turns, Duration::ZERO);
    assert_eq!((turns, spinner.next_wake()), (0, Wake::Never));
}

graph! {
    machine Relay(log: &mut Log) {
        input str;
        var inbox: VecDeque<String> = VecDeque::new();
        pull self.inbox.pop_front();
        state idle;
        state busy { enter { self.inbox.extend(["noise", "done"].map(String::from)); } }
        start -> idle;
        idle -> busy on "go";
        busy -> idle on "done" do { log.note("done"); };
        idle -> halt on "quit";
    }
}

#[test]
fn hooks_raise_inputs_through_a_queue() {
    let (mut relay, mut log) = (Relay::new(), Log::default());
    relay.start(&mut log);
    assert_eq!(relay.send(&mut log, "go"), Step::Ran);
    assert_eq!(
        (log.take().as_str(), relay.next_wake()),
        ("done", Wake::Never)
    );
}

#[test]
fn the_step_is_that_of_the_callers_input_unless_it_finishes() {
    let (mut relay, mut log) = (Relay::new(), Log::default());
    relay.start(&mut log);
    relay.vars_mut().inbox.push_back("go".to_owned());
    assert_eq!(relay.send(&mut log, "what"), Step::Unhandled);
    relay
        .vars_mut()
        .inbox
        .extend(["quit", "later"].map(String::from));
    assert_eq!(relay.send(&mut log, "what"), Step::Finished(Done::Done));
    assert_eq!(relay.vars().inbox, ["later"]);
}

#[derive(Clone, Debug, PartialEq)]
enum Pad {
    Attack(u8),
    Jump,
}

graph! {
    #[derive(Clone, Debug, PartialEq)]
    #[graph(held = 2)]
    machine Fighter(log: &mut Log) {
        input Pad;
        state ready;
        state swing;
        start -> ready;
        ready -> swing on Pad::Attack(n) do { log.note(n); };
        ready on Pad::Jump do { log.note("jump"); };
        swing -> ready after 300ms;
        defer swing on Pad::Attack(_) for 200ms;
        defer swing on Pad::Jump;
    }
}

fn swinging() -> (Fighter, Log) {
    let (mut fighter, mut log) = (Fighter::new(), Log::default());
    fighter.start(&mut log);
    fighter.send(&mut log, &Pad::Attack(0));
    log.take();
    (fighter, log)
}

#[test]
fn an_input_is_held_up_to_its_limit_and_no_longer() {
    for (pressed_at, heard) in [(ms(100), "1"), (ms(100) - Duration::from_nanos(1), "")] {
        let (mut fighter, mut log) = swinging();
        fighter.advance(&mut log, pressed_at);
        assert_eq!(fighter.send(&mut log, &Pad::Attack(1)), Step::Ran);
        fighter.advance(&mut log, ms(1000));
        assert_eq!(log.take(), heard);
    }
}

#[test]
fn held_inputs_come_oldest_first_and_a_full_machine_holds_no_more() {
    let (mut fighter, mut log) = swinging();
    fighter.advance(&mut log, ms(250));
    fighter.send(&mut log, &Pad::Attack(1));
    fighter.send(&mut log, &Pad::Jump);
    assert_eq!(fighter.send(&mut log, &Pad::Jump), Step::Unhandled);
    fighter.advance(&mut log, ms(50));
    assert_eq!(log.take(), "1");
    fighter.advance(&mut log, ms(300));
    assert_eq!(log.take(), "jump");
}

#[test]
fn only_an_input_with_a_limit_keeps_it_awake() {
    let (mut fighter, mut log) = swinging();
    fighter.send(&mut log, &Pad::Jump);
    assert_eq!(fighter.next_wake(), Wake::In(ms(300)));
    fighter.send(&mut log, &Pad::Attack(1));
    assert_eq!(
        fighter.next_wake(),
        Wake::In(ms(200) + Duration::from_nanos(1))
    );
}

#[test]
fn stopping_drops_held_inputs() {
    let ((mut holding, mut log), (mut empty, _)) = (swinging(), swinging());
    holding.send(&mut log, &Pad::Jump);
    assert_ne!(holding, empty);
    holding.stop(&mut log);
    empty.stop(&mut log);
    assert_eq!(holding, empty);
}

graph! {
    #[graph(held = ROOM)]
    machine Queue<const ROOM: usize>(_: &mut ()) {
        input u8;
        state busy;
        start -> busy;
        defer busy on _;
    }
}

#[test]
fn the_room_for_held_inputs_may_be_a_generic_constant() {
    let mut queue = Queue::<1>::new();
    queue.start(&mut ());
    let steps = [1, 2].map(|input| queue.send(&mut (), &input));
    assert_eq!(steps, [Step::Ran, Step::Unhandled]);
}

#[test]
fn a_state_called_input_can_defer() {
    graph! {
        machine Prompt(typed: &mut Vec<char>) {
            input char;
            state input = statescript::Timer::secs(1);
            state ready;
            start -> input;
            defer input on _;
            input.Done -> ready;
            ready on key do { typed.push(*key); };
        }
    }
    let (mut prompt, mut typed) = (Prompt::new(), Vec::new());
    prompt.start(&mut typed);
    prompt.send(&mut typed, &'y');
    assert_eq!(typed, []);
    prompt.update(&mut typed, Duration::from_secs(1));
    assert_eq!(typed, ['y']);
}
