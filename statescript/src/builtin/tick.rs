//! A state that fires at a steady rate.

use crate::engine::Schedule;
use crate::time::Nanos;
use crate::{Behavior, Never, ThisNode, Wake};
use core::time::Duration;

/// A state that fires `Fired` once per period, until something ends it.
///
/// After a long step it catches up, and keeps the remainder. A zero period fires once per update.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tick {
    pub(crate) period: Nanos,
    /// Less than the period, unless that is zero.
    pub(crate) elapsed: Nanos,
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
        Self {
            period,
            elapsed: Nanos::ZERO,
            max_catch_up: u32::MAX,
        }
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
        let period = self.period.0;
        let Some(overshoot) = dt.checked_sub(self.due()) else {
            self.catch_up(dt);
            return 0;
        };
        // Most steps are shorter than the period, and need no division.
        if overshoot < period || period == 0 {
            self.elapsed = Nanos(overshoot.min(period));
            return self.max_catch_up.min(1);
        }
        let (firings, remainder) = whole_periods(overshoot, period);
        self.elapsed = Nanos(remainder);
        firings.min(self.max_catch_up)
    }

    #[inline]
    pub(super) const fn due(&self) -> u64 {
        self.period.0.wrapping_sub(self.elapsed.0)
    }

    #[inline]
    pub(super) const fn catch_up(&mut self, lag: u64) {
        self.elapsed.0 = self.elapsed.0.wrapping_add(lag);
    }
}

/// The firings of a step that went `overshoot` past the first, and the time since the last.
#[cold]
#[inline(never)]
fn whole_periods(overshoot: u64, period: u64) -> (u32, u64) {
    let further = u32::try_from(overshoot / period).unwrap_or(u32::MAX);
    (further.saturating_add(1), overshoot % period)
}

lazy_state!(Tick, exits = Never, events = Fired);

#[diagnostic::do_not_recommend]
impl<C: ?Sized> Behavior<C> for Tick {
    #[inline]
    fn on_update(&mut self, _: &mut C, node: &mut ThisNode<Self>) {
        node.emit_times(Fired, self.firings(node.step.nanos));
    }

    #[inline]
    fn next_wake(&self) -> Wake {
        match self.period {
            Nanos::ZERO => Wake::EveryUpdate,
            _ => Wake::In(Duration::from_nanos(self.due())),
        }
    }

    #[inline]
    fn __schedule(&self, _: Option<&C>, schedule: &mut Schedule) {
        match self.period {
            Nanos::ZERO => schedule.poll(),
            _ => schedule.deadline(self.due()),
        }
    }
}
