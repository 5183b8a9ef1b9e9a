//! An item, its context and its tracer, for as long as a driver has them.

use crate::engine::{Driving, Outlook, Relay, Schedule};
use crate::script::{Runs, observed};
use crate::trace::Call;
use crate::{Status, Step, Tracer};
use core::cell::Cell;
use core::mem;
use core::task::Waker;
use core::time::Duration;

/// A tracer, or `()` for none. The type says which, so untraced firmware links no `INFO`.
pub trait Tracing {
    fn tracer(&mut self) -> Option<&mut dyn Tracer>;
}

impl Tracing for () {
    #[inline]
    fn tracer(&mut self) -> Option<&mut dyn Tracer> {
        None
    }
}

impl<T: Tracer> Tracing for &mut T {
    #[inline]
    fn tracer(&mut self) -> Option<&mut dyn Tracer> {
        Some(*self)
    }
}

/// Stops the item when it is dropped.
pub(super) struct Session<'i, 'c, S: Runs<C> + ?Sized, C: ?Sized, T: Tracing> {
    item: &'i mut S,
    ctx: &'c mut C,
    tracing: T,
    has_entered: bool,
    /// Stays set if a hook panics, after which no other should run.
    is_in_call: bool,
}

impl<'i, 'c, S: Runs<C> + ?Sized, C: ?Sized, T: Tracing> Session<'i, 'c, S, C, T> {
    pub fn new(item: &'i mut S, ctx: &'c mut C, tracing: T) -> Self {
        Self {
            item,
            ctx,
            tracing,
            has_entered: false,
            is_in_call: false,
        }
    }

    pub fn call<R>(
        &mut self,
        call: Call,
        waker: &Waker,
        run: impl FnOnce(&mut S, &mut C, Relay<'_>) -> R,
    ) -> R {
        let has_entered = Cell::new(self.has_entered);
        let driving = Driving { waker, has_entered };
        let run = |item: &mut S, relay: Relay<'_>| {
            let driving = Some(&driving);
            run(item, self.ctx, Relay { driving, ..relay })
        };
        self.is_in_call = true;
        let result = match self.tracing.tracer() {
            Some(tracer) => observed(self.item, tracer, call, run),
            None => run(self.item, Relay::default()),
        };
        self.is_in_call = false;
        self.has_entered = driving.has_entered.get();
        result
    }

    pub fn start(&mut self, waker: &Waker) -> Step<S::Exit> {
        match self.item.__status() {
            Status::Running => Step::Ran,
            Status::Halted => self.call(Call::Restart, waker, S::__relay_restart),
            Status::Ready | Status::Paused => self.call(Call::Start, waker, S::__relay_start),
        }
    }

    pub fn advance(&mut self, dt: Duration, waker: &Waker) -> Step<S::Exit> {
        self.call(Call::Advance(dt), waker, |item, ctx, relay| {
            item.__relay_advance(ctx, dt, relay)
        })
    }

    /// Whether a state has been entered since this was last asked.
    pub fn take_entered(&mut self) -> bool {
        mem::take(&mut self.has_entered)
    }

    pub fn outlook(&self) -> Outlook {
        // A delay that reads the context is polled without it, and is a deadline with it.
        let mut schedule = Schedule::EMPTY;
        self.item.__add_to(None, &mut schedule);
        self.item.__add_to(Some(self.ctx), &mut schedule);
        schedule.outlook()
    }
}

impl<S: Runs<C> + ?Sized, C: ?Sized, T: Tracing> Drop for Session<'_, '_, S, C, T> {
    fn drop(&mut self) {
        let is_active = matches!(self.item.__status(), Status::Running | Status::Paused);
        if is_active && !self.is_in_call {
            self.call(Call::Stop, Waker::noop(), S::__relay_stop);
        }
    }
}
