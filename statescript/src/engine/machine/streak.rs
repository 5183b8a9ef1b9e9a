//! The clock of a `while` rule.

use crate::engine::Schedule;
use crate::time::{Nanos, nanos};
use core::time::Duration;

/// For how long a guard has held without a break.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Streak(Nanos);

impl Streak {
    /// The guard did not hold at its last reading, or its state is not active.
    pub const BROKEN: Self = Self(Nanos(u64::MAX));

    #[inline]
    #[must_use]
    pub fn new(time: Option<Nanos>) -> Self {
        time.map_or(Self::BROKEN, |time| {
            Self(Nanos({ time.0 }.min(u64::MAX - 1)))
        })
    }

    #[inline]
    #[must_use]
    pub fn time(self) -> Option<Nanos> {
        (self != Self::BROKEN).then_some(self.0)
    }

    /// Takes a reading, `dt` after the last one.
    #[inline]
    pub fn read(&mut self, holds: bool, dt: Duration) {
        let time = (self.time()).map_or(0, |time| { time.0 }.saturating_add(nanos(dt)));
        *self = Self::new(holds.then_some(Nanos(time)));
    }

    #[inline]
    #[must_use]
    pub fn has_lasted(self, delay: u64) -> bool {
        self.time().is_some_and(|time| time.0 >= delay)
    }

    /// The guard is polled anyway, so this only cuts a slice.
    #[inline]
    pub fn schedule(self, delay: u64, schedule: &mut Schedule) {
        if let Some(time) = self.time() {
            schedule.guarded_after(delay, time.0);
        }
    }
}
