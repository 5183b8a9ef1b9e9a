//! A state that fires a number of times.

use super::{Fired, Tick};
use crate::engine::{Activation, Host, Schedule};
use crate::time::Nanos;
use crate::{Behavior, Done, ThisNode, Wake};
use core::any::Any;
use core::fmt;
use core::time::Duration;

/// A [`Tick`] that finishes through `Done` after its last firing.
///
/// `Repeat::millis(100).times(3)` fires `Fired` at 100, 200 and 300 ms, and then finishes.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Repeat {
    pub(crate) tick: Activation<Tick>,
    pub(crate) firings_left: u32,
}

impl Repeat {
    constructors!("period");

    #[inline]
    const fn from_nanos(period: Nanos) -> Self {
        Self {
            tick: Activation::new(Tick::from_nanos(period)),
            firings_left: 1,
        }
    }

    /// Sets how often it fires, which is once without this. With zero it finishes at once.
    #[inline]
    #[must_use]
    pub const fn times(self, firings: u32) -> Self {
        Self {
            firings_left: firings,
            ..self
        }
    }

    /// Caps the firings of one update. Those beyond the cap are put off, so it finishes later.
    #[inline]
    #[must_use]
    pub const fn max_catch_up(self, firings: u32) -> Self {
        Self {
            tick: Activation::new(self.tick.value.max_catch_up(firings)),
            ..self
        }
    }

    #[inline]
    const fn due(&self) -> u64 {
        if self.firings_left == 0 {
            0
        } else {
            self.tick.value.due()
        }
    }

    #[inline]
    const fn catch_up(&mut self, lag: u64) {
        self.tick.value.catch_up(lag);
    }
}

impl fmt::Debug for Repeat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Repeat")
            .field("tick", &self.tick.value)
            .field("firings_left", &self.firings_left)
            .finish()
    }
}

lazy_state!(
    Repeat,
    exits = Done,
    events = Fired,
    width = 3,
    holds = tick
);

#[diagnostic::do_not_recommend]
impl<C: ?Sized> Behavior<C> for Repeat {
    #[inline]
    fn on_update(&mut self, _: &mut C, node: &mut ThisNode<Self>) {
        let firings = self
            .tick
            .value
            .firings(node.step.nanos)
            .min(self.firings_left);
        self.firings_left -= firings;
        node.emit_times(Fired, firings);
    }

    #[inline]
    fn on_check(&mut self, _: &mut C, _: &ThisNode<Self>) -> Option<Done> {
        (self.firings_left == 0).then_some(Done::Done)
    }

    #[inline]
    fn time_left(&self) -> Option<Duration> {
        match (self.firings_left.checked_sub(1), self.tick.value.period().0) {
            (None, _) => Some(Duration::ZERO),
            // It counts updates, not time.
            (_, 0) => None,
            (Some(after_next), period) => {
                let later = period.saturating_mul(after_next.into());
                Some(Duration::from_nanos(
                    later.saturating_add(self.tick.value.due()),
                ))
            }
        }
    }

    #[inline]
    fn next_wake(&self) -> Wake {
        match self.firings_left {
            0 => Wake::In(Duration::ZERO),
            _ => Behavior::<C>::next_wake(&self.tick.value),
        }
    }

    #[inline]
    fn __schedule(&self, ctx: Option<&C>, schedule: &mut Schedule) {
        match self.firings_left {
            0 => schedule.deadline(0),
            _ => self.tick.value.__schedule(ctx, schedule),
        }
    }
}
