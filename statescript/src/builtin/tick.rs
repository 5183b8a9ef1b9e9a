//! A state that fires at a steady rate.

use super::Timer;
use crate::engine::{Activation, Host, Schedule};
use crate::time::Nanos;
use crate::{Behavior, Never, ThisNode, Wake};
use core::any::Any;
use core::fmt;
use core::time::Duration;

/// A state that fires `Fired` once per period, until something ends it.
///
/// After a long step it catches up, and keeps the remainder. A zero period fires once per update.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Tick {
    /// Its duration is the period. Less than that has elapsed, unless it is zero.
    timer: Activation<Timer>,
    pub(crate) max_catch_up: u32,
}

crate::engine::one_event! {
    /// The event of [`Tick`] and [`Repeat`](crate::Repeat).
    Fired
}

impl Tick {
    constructors!("period");

    #[inline]
    pub(super) const fn from_nanos(period: Nanos) -> Self {
        Self::from_parts(period, Nanos::ZERO, u32::MAX)
    }

    #[inline]
    pub(crate) const fn from_parts(duration: Nanos, elapsed: Nanos, max_catch_up: u32) -> Self {
        Self {
            timer: Activation::new(Timer { duration, elapsed }),
            max_catch_up,
        }
    }

    #[inline(always)]
    pub(crate) const fn period(&self) -> Nanos {
        self.timer.value.duration
    }

    #[inline(always)]
    pub(crate) const fn elapsed(&self) -> Nanos {
        self.timer.value.elapsed
    }

    /// Caps the firings of one update. Those beyond the cap are dropped.
    #[inline]
    #[must_use]
    pub const fn max_catch_up(self, firings: u32) -> Self {
        Self {
            max_catch_up: firings,
            ..self
        }
    }

    /// Adds `dt` nanoseconds, and returns how often it fires.
    #[inline]
    pub(crate) fn firings(&mut self, dt: u64) -> u32 {
        let period = self.period().0;
        let Some(overshoot) = dt.checked_sub(self.due()) else {
            self.catch_up(dt);
            return 0;
        };
        // Most steps are shorter than the period, and need no division.
        if overshoot < period || period == 0 {
            self.timer.value.elapsed = Nanos(overshoot.min(period));
            return self.max_catch_up.min(1);
        }
        let (firings, remainder) = whole_periods(overshoot, period);
        self.timer.value.elapsed = Nanos(remainder);
        firings.min(self.max_catch_up)
    }

    #[inline]
    pub(super) const fn due(&self) -> u64 {
        self.period().0.wrapping_sub(self.elapsed().0)
    }

    #[inline]
    pub(super) const fn catch_up(&mut self, lag: u64) {
        self.timer.value.elapsed.0 = self.elapsed().0.wrapping_add(lag);
    }
}

impl fmt::Debug for Tick {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tick")
            .field("period", &self.period())
            .field("elapsed", &self.elapsed())
            .field("max_catch_up", &self.max_catch_up)
            .finish()
    }
}

/// The firings of a step that went `overshoot` past the first, and the time since the last.
#[cold]
#[inline(never)]
fn whole_periods(overshoot: u64, period: u64) -> (u32, u64) {
    let further = u32::try_from(overshoot / period).unwrap_or(u32::MAX);
    (further.saturating_add(1), overshoot % period)
}

lazy_state!(
    Tick,
    exits = Never,
    events = Fired,
    width = 2,
    holds = timer
);

#[diagnostic::do_not_recommend]
impl<C: ?Sized> Behavior<C> for Tick {
    #[inline]
    fn on_update(&mut self, _: &mut C, node: &mut ThisNode<Self>) {
        node.emit_times(Fired, self.firings(node.step.nanos));
    }

    #[inline]
    fn next_wake(&self) -> Wake {
        match self.period() {
            Nanos::ZERO => Wake::EveryUpdate,
            _ => Wake::In(Duration::from_nanos(self.due())),
        }
    }

    #[inline]
    fn __schedule(&self, _: Option<&C>, schedule: &mut Schedule) {
        match self.period() {
            Nanos::ZERO => schedule.poll(),
            _ => schedule.deadline(self.due()),
        }
    }
}
