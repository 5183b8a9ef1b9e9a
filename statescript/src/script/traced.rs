//! The calls of a script, made under a tracer.

use super::erased::{Takes, observed};
use crate::engine::Relay;
use crate::trace::Call;
use crate::{ExitEvents, Step, Tracer};
use core::time::Duration;

type Object<'a, C, I, E> = dyn Takes<C, I, Exit = E> + 'a;

/// A [`Script`](crate::Script) together with a [`Tracer`], as its `traced` method returns it.
///
/// Each method does what the script's own method of that name does, and tells the tracer.
#[must_use = "nothing is traced until a method is called on this"]
pub struct TracedScript<'a, C: ?Sized, I: ?Sized, E> {
    item: &'a mut Object<'a, C, I, E>,
    tracer: &'a mut dyn Tracer,
}

impl<'a, C: ?Sized, I: ?Sized, E: ExitEvents> TracedScript<'a, C, I, E> {
    pub(super) fn new(item: &'a mut Object<'a, C, I, E>, tracer: &'a mut dyn Tracer) -> Self {
        Self { item, tracer }
    }

    fn call<R>(
        &mut self,
        call: Call,
        run: impl FnOnce(&mut Object<'a, C, I, E>, Relay<'_>) -> R,
    ) -> R {
        observed(self.item, self.tracer, call, run)
    }

    /// Starts or resumes it.
    pub fn start(&mut self, ctx: &mut C) -> Step<E> {
        self.call(Call::Start, |item, relay| item.__relay_start(ctx, relay))
    }

    /// Lets `dt` pass, in one step.
    pub fn update(&mut self, ctx: &mut C, dt: Duration) -> Step<E> {
        self.call(Call::Update(dt), |item, relay| {
            item.__relay_update(ctx, dt, relay)
        })
    }

    /// Lets `dt` pass, cut at each deadline on the way.
    pub fn advance(&mut self, ctx: &mut C, dt: Duration) -> Step<E> {
        self.call(Call::Advance(dt), |item, relay| {
            item.__relay_advance(ctx, dt, relay)
        })
    }

    /// Offers it an input.
    pub fn send(&mut self, ctx: &mut C, input: &I) -> Step<E> {
        self.call(Call::Send, |item, relay| {
            item.__relay_send(ctx, input, relay)
        })
    }

    /// Makes time stand still.
    pub fn pause(&mut self) {
        self.call(Call::Pause, |item, _| item.__pause(true));
    }

    /// Goes on after a pause.
    pub fn resume(&mut self) {
        self.call(Call::Resume, |item, _| item.__pause(false));
    }

    /// Ends all that is active.
    pub fn stop(&mut self, ctx: &mut C) {
        self.call(Call::Stop, |item, relay| item.__relay_stop(ctx, relay));
    }

    /// Stops it and restores its vars.
    pub fn reset(&mut self, ctx: &mut C) {
        self.call(Call::Reset, |item, relay| item.__relay_reset(ctx, relay));
    }

    /// Resets and starts it.
    pub fn restart(&mut self, ctx: &mut C) -> Step<E> {
        self.call(Call::Restart, |item, relay| {
            item.__relay_restart(ctx, relay)
        })
    }
}
