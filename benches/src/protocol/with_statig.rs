//! The connection in statig.

use statig::blocking::InitializedStateMachine;
use statig::prelude::*;

use super::{Context, Event};
use crate::driver::Driven;

pub struct Connection;

/// statig has no history, so each leaf tells `suspended` where to go back to.
#[derive(Clone, Copy)]
pub enum Last {
    Hello,
    Auth,
    Idle,
    Receiving,
    Draining,
}

#[state_machine(initial = "State::offline()")]
impl Connection {
    #[state]
    fn offline(event: &Event) -> Outcome<State> {
        match event {
            Event::Connect => Transition(State::hello()),
            _ => Handled,
        }
    }
    #[superstate(entry_action = "open_socket", exit_action = "close_socket")]
    fn online(event: &Event) -> Outcome<State> {
        match event {
            Event::Reset => Transition(State::backoff()),
            _ => Handled,
        }
    }
    #[superstate(superstate = "online", entry_action = "begin_handshake")]
    fn handshake(event: &Event) -> Outcome<State> {
        match event {
            Event::Close => Transition(State::offline()),
            _ => Super,
        }
    }
    #[state(superstate = "handshake", entry_action = "send_hello")]
    fn hello(event: &Event) -> Outcome<State> {
        match event {
            Event::Ack => Transition(State::auth()),
            Event::Suspend => Transition(State::suspended(Last::Hello)),
            _ => Super,
        }
    }
    #[state(superstate = "handshake", entry_action = "send_credentials")]
    fn auth(event: &Event) -> Outcome<State> {
        match event {
            Event::Ack => Transition(State::idle()),
            Event::Nak => Transition(State::backoff()),
            Event::Suspend => Transition(State::suspended(Last::Auth)),
            _ => Super,
        }
    }
    #[superstate(
        superstate = "online",
        entry_action = "open_session",
        exit_action = "close_session"
    )]
    fn session(context: &mut Context, event: &Event) -> Outcome<State> {
        match event {
            Event::Ping => {
                context.pong();
                Handled
            }
            Event::Close => Transition(State::draining()),
            _ => Super,
        }
    }
    #[state(superstate = "session")]
    fn idle(context: &mut Context, event: &Event) -> Outcome<State> {
        match *event {
            Event::Request { chunks } if chunks > 0 => Transition(State::sending(chunks)),
            Event::Data { len } => {
                context.store(len);
                Transition(State::receiving())
            }
            Event::Suspend => Transition(State::suspended(Last::Idle)),
            _ => Super,
        }
    }
    #[state(superstate = "session", entry_action = "send_chunk")]
    fn sending(left: &u8, context: &mut Context, event: &Event) -> Outcome<State> {
        match event {
            Event::Ack if *left > 1 => Transition(State::sending(left - 1)),
            Event::Ack => Transition(State::idle()),
            Event::Nak => {
                context.resend();
                Handled
            }
            Event::Suspend => Transition(State::suspended(Last::Idle)),
            _ => Super,
        }
    }
    #[state(superstate = "session")]
    fn receiving(context: &mut Context, event: &Event) -> Outcome<State> {
        match *event {
            Event::Data { len } => {
                context.store(len);
                Handled
            }
            Event::Ack => {
                context.deliver();
                Transition(State::idle())
            }
            Event::Suspend => Transition(State::suspended(Last::Receiving)),
            _ => Super,
        }
    }
    #[state(superstate = "session", entry_action = "flush")]
    fn draining(event: &Event) -> Outcome<State> {
        match event {
            Event::Ack => Transition(State::offline()),
            Event::Close => Handled,
            Event::Suspend => Transition(State::suspended(Last::Draining)),
            _ => Super,
        }
    }
    #[state(entry_action = "power_down", exit_action = "power_up")]
    fn suspended(last: &Last, event: &Event) -> Outcome<State> {
        match (event, last) {
            (Event::Resume, Last::Hello) => Transition(State::hello()),
            (Event::Resume, Last::Auth) => Transition(State::auth()),
            (Event::Resume, Last::Idle) => Transition(State::idle()),
            (Event::Resume, Last::Receiving) => Transition(State::receiving()),
            (Event::Resume, Last::Draining) => Transition(State::draining()),
            _ => Handled,
        }
    }
    #[state(entry_action = "arm_retry")]
    fn backoff(event: &Event) -> Outcome<State> {
        match event {
            Event::Timeout => Transition(State::hello()),
            Event::Close => Transition(State::offline()),
            _ => Handled,
        }
    }

    #[action]
    fn send_chunk(context: &mut Context, left: &u8) {
        context.send_chunk(*left)
    }
    #[action]
    fn open_socket(context: &mut Context) {
        context.open_socket()
    }
    #[action]
    fn close_socket(context: &mut Context) {
        context.close_socket()
    }
    #[action]
    fn begin_handshake(context: &mut Context) {
        context.begin_handshake()
    }
    #[action]
    fn send_hello(context: &mut Context) {
        context.send_hello()
    }
    #[action]
    fn send_credentials(context: &mut Context) {
        context.send_credentials()
    }
    #[action]
    fn open_session(context: &mut Context) {
        context.open_session()
    }
    #[action]
    fn close_session(context: &mut Context) {
        context.close_session()
    }
    #[action]
    fn flush(context: &mut Context) {
        context.flush()
    }
    #[action]
    fn power_down(context: &mut Context) {
        context.power_down()
    }
    #[action]
    fn power_up(context: &mut Context) {
        context.power_up()
    }
    #[action]
    fn arm_retry(context: &mut Context) {
        context.arm_retry()
    }
}

/// The initialized form skips statig's lazy-init check on every event.
pub struct Impl(InitializedStateMachine<Connection>);

impl Default for Impl {
    fn default() -> Self {
        Self(
            Connection
                .uninitialized_state_machine()
                .init_with_context(&mut Context::default()),
        )
    }
}

impl Driven for Impl {
    type Context = Context;

    /// Entering `offline` runs no hook.
    #[inline]
    fn start(&mut self, _: &mut Context) {}

    #[inline]
    fn send(&mut self, ctx: &mut Context, event: &Event) {
        self.0.handle_with_context(event, ctx)
    }
}
