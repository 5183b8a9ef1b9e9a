//! Fixed steps from frames of any length.

use crate::Tick;
use core::iter::{self, FusedIterator};
use core::time::Duration;

/// Turns frames of any length into steps of one length, as a physics loop does.
///
/// ```
/// use core::time::Duration;
/// use statescript::FixedStep;
///
/// let mut physics = FixedStep::new(Duration::from_millis(20));
/// assert_eq!(physics.advance(Duration::from_millis(50)).count(), 2);
/// assert_eq!(physics.advance(Duration::from_millis(10)).count(), 1);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FixedStep(pub(crate) Tick);

impl FixedStep {
    /// Steps of `step`, at most eight to a frame. A zero step comes once a frame.
    #[must_use]
    pub const fn new(step: Duration) -> Self {
        Self(Tick::new(step).max_catch_up(8))
    }

    /// Caps the steps of one frame. Time beyond them is dropped, so a slow frame cannot snowball.
    #[must_use]
    pub const fn max_catch_up(self, steps: u32) -> Self {
        Self(self.0.max_catch_up(steps))
    }

    /// Adds a frame's time, and yields the steps that are now due.
    pub fn advance(&mut self, frame_dt: Duration) -> FixedSteps {
        let due = self.0.firings(super::nanos(frame_dt));
        FixedSteps(iter::repeat_n(self.0.period().duration(), due as usize))
    }
}

/// The steps that are due in one frame: see [`FixedStep::advance`].
#[derive(Clone, Debug)]
#[must_use = "the steps are lost unless they are run"]
pub struct FixedSteps(iter::RepeatN<Duration>);

impl Iterator for FixedSteps {
    type Item = Duration;

    fn next(&mut self) -> Option<Duration> {
        self.0.next()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}

impl ExactSizeIterator for FixedSteps {}

impl FusedIterator for FixedSteps {}
