//! A state that finishes after a time.

use crate::engine::{Activation, Host, Schedule};
use crate::ports::NoPorts;
use crate::time::{Dt, Nanos};
use crate::{Behavior, Done, ThisNode, Wake};
use core::any::Any;
use core::time::Duration;

/// A state that finishes through `Done` once its duration has elapsed.
///
/// Nothing carries over to the next node, unless the caller uses `advance`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Timer {
    pub(crate) duration: Nanos,
    pub(crate) elapsed: Nanos,
}

impl Timer {
    constructors!("duration");

    #[inline]
    const fn from_nanos(duration: Nanos) -> Self {
        Self {
            duration,
            elapsed: Nanos::ZERO,
        }
    }

    /// The time until it finishes.
    #[inline]
    #[must_use]
    pub const fn remaining(&self) -> Duration {
        Duration::from_nanos(self.due())
    }

    /// How much of the duration has elapsed, from 0 to 1. A zero duration gives 1.
    #[must_use]
    pub fn progress(&self) -> f32 {
        if self.due() == 0 {
            1.0
        } else {
            (self.elapsed.0 as f64 / self.duration.0 as f64) as f32
        }
    }

    /// Starts the duration again, without leaving the state.
    #[inline]
    pub const fn rewind(&mut self) {
        self.elapsed = Nanos::ZERO;
    }

    /// Lengthens the duration.
    #[inline]
    pub const fn extend(&mut self, time: Duration) {
        self.duration.count_up(time);
    }

    #[inline]
    const fn due(&self) -> u64 {
        self.duration.0.saturating_sub(self.elapsed.0)
    }

    #[inline]
    const fn catch_up(&mut self, lag: u64) {
        self.elapsed.0 = self.elapsed.0.wrapping_add(lag);
    }
}

lazy_state!(Timer, exits = Done, events = NoPorts, width = 1);

#[diagnostic::do_not_recommend]
impl<C: ?Sized> Behavior<C> for Timer {
    #[inline]
    fn on_update(&mut self, _: &mut C, node: &mut ThisNode<Self>) {
        self.elapsed.0 = self.elapsed.0.saturating_add(node.step.nanos);
    }

    #[inline]
    fn on_check(&mut self, _: &mut C, _: &ThisNode<Self>) -> Option<Done> {
        (self.due() == 0).then_some(Done::Done)
    }

    #[inline]
    fn time_left(&self) -> Option<Duration> {
        Some(self.remaining())
    }

    #[inline]
    fn next_wake(&self) -> Wake {
        Wake::In(self.remaining())
    }

    #[inline]
    fn __ends_within(&self, dt: Dt) -> Option<Dt> {
        (self.due() <= dt.nanos).then(|| Dt::from_nanos(self.due()))
    }

    #[inline]
    fn __schedule(&self, _: Option<&C>, schedule: &mut Schedule) {
        schedule.deadline(self.due());
    }
}
