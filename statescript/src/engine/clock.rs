//! The time in a state, which only a `timed` one keeps.

use crate::time::Nanos;
use core::fmt::Debug;
use core::hash::Hash;
use core::time::Duration;

pub trait Clock: Copy + Eq + Hash + Debug {
    const START: Self;

    fn tick(&mut self, dt: Duration);

    /// The time, if it is kept.
    fn nanos(self) -> Option<u64> {
        None
    }
}

#[diagnostic::on_unimplemented(
    message = "this state does not keep its time",
    label = "needs a timed state",
    note = "add `#[state(timed)]` to the state's type"
)]
pub trait Timed {
    fn elapsed(self) -> Duration;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Untimed;

impl Clock for Untimed {
    const START: Self = Self;

    #[inline(always)]
    fn tick(&mut self, _: Duration) {}
}

impl Clock for Nanos {
    const START: Self = Self::ZERO;

    #[inline]
    fn tick(&mut self, dt: Duration) {
        self.count_up(dt);
    }

    fn nanos(self) -> Option<u64> {
        Some(self.0)
    }
}

impl Timed for Nanos {
    #[inline]
    fn elapsed(self) -> Duration {
        self.duration()
    }
}
