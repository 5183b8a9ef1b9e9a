//! What a follower does with a typed state, which it never checks for an exit.

use crate::engine::{Clock, Observer, Schedule, Seat};
use crate::time::{Dt, Nanos};
use crate::{Behavior, State, Step, ThisNode};
use core::time::Duration;

impl<S: State> Seat<S> {
    /// Updates a nested item. If that finishes it, the state waits for the server to leave it.
    #[inline]
    pub fn follow_update<C: ?Sized>(
        &mut self,
        ctx: &mut C,
        dt: Duration,
        exact: bool,
        observer: impl Observer,
    ) where
        S: Behavior<C>,
    {
        if S::NESTED {
            self.value.__update(ctx, dt, exact, observer);
        }
    }

    /// Offers an input, and returns whether it was handled.
    #[inline]
    pub fn follow_input<C: ?Sized>(
        &mut self,
        ctx: &mut C,
        input: Option<&S::Input<'_>>,
        observer: impl Observer,
    ) -> bool
    where
        S: Behavior<C>,
    {
        let Some(input) = input else { return false };
        if S::NESTED {
            let step = self.value.__send(ctx, input, observer);
            return !matches!(step, Step::Ignored | Step::Unhandled);
        }
        let mut node = ThisNode::new(Dt::ZERO, self.clock);
        self.value.on_input(ctx, input, &mut node)
    }

    /// A state's own end is no deadline here, since it would stay due until the server moves on.
    #[inline]
    pub fn follow_schedule<C: ?Sized>(&self, ctx: Option<&C>, schedule: &mut Schedule)
    where
        S: Behavior<C>,
    {
        if S::NESTED {
            self.value.__schedule(ctx, schedule);
        } else if !S::LAZY {
            schedule.wake(self.value.next_wake());
        }
    }

    #[inline]
    pub fn set_time(&mut self, time: Nanos) {
        self.clock = Clock::START;
        self.clock.tick(time.duration());
    }
}
