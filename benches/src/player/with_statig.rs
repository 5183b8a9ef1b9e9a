//! The player in statig.

use statig::blocking::InitializedStateMachine;
use statig::prelude::*;

use super::{Context, Event};
use crate::driver::Driven;

pub struct Cd;

// statig has no transition actions and a handler runs before the exit action,
// so `playing` calls its exit hook itself to keep the order exit, action, entry.
#[state_machine(initial = "State::empty()")]
impl Cd {
    #[state]
    fn empty(context: &mut Context, event: &Event) -> Outcome<State> {
        match *event {
            Event::OpenClose => {
                context.open_drawer();
                Transition(State::open())
            }
            Event::CdDetected { tracks } if context.is_playable(tracks) => {
                context.store_cd_info(tracks);
                Transition(State::stopped())
            }
            _ => Handled,
        }
    }
    #[state]
    fn open(context: &mut Context, event: &Event) -> Outcome<State> {
        match event {
            Event::OpenClose => {
                context.close_drawer();
                Transition(State::empty())
            }
            _ => Handled,
        }
    }
    #[state]
    fn stopped(context: &mut Context, event: &Event) -> Outcome<State> {
        match event {
            Event::Play => {
                context.start_playback();
                Transition(State::playing())
            }
            Event::OpenClose => {
                context.open_drawer();
                Transition(State::open())
            }
            Event::Stop => {
                context.stopped_again();
                Handled
            }
            _ => Handled,
        }
    }
    #[state(entry_action = "enter_playing")]
    fn playing(context: &mut Context, event: &Event) -> Outcome<State> {
        match event {
            Event::Stop => {
                context.exit_playing();
                context.stop_playback();
                Transition(State::stopped())
            }
            Event::Pause => {
                context.exit_playing();
                context.pause_playback();
                Transition(State::paused())
            }
            Event::OpenClose => {
                context.exit_playing();
                context.stop_and_open();
                Transition(State::open())
            }
            _ => Handled,
        }
    }
    #[state]
    fn paused(context: &mut Context, event: &Event) -> Outcome<State> {
        match event {
            Event::EndPause => {
                context.resume_playback();
                Transition(State::playing())
            }
            Event::Stop => {
                context.stop_playback();
                Transition(State::stopped())
            }
            Event::OpenClose => {
                context.stop_and_open();
                Transition(State::open())
            }
            _ => Handled,
        }
    }
    #[action]
    fn enter_playing(context: &mut Context) {
        context.enter_playing()
    }
}

/// The initialized form skips statig's lazy-init check on every event.
pub struct Impl(InitializedStateMachine<Cd>);
impl Default for Impl {
    fn default() -> Self {
        Self(
            Cd.uninitialized_state_machine()
                .init_with_context(&mut Context::default()),
        )
    }
}
impl Driven for Impl {
    type Context = Context;

    #[inline]
    fn start(&mut self, ctx: &mut Context) {
        self.0 = Cd.uninitialized_state_machine().init_with_context(ctx)
    }
    #[inline]
    fn send(&mut self, ctx: &mut Context, event: &Event) {
        self.0.handle_with_context(event, ctx)
    }
}
