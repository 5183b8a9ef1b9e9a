//! How a graph stores where it is in its life.

use crate::Status;
use crate::engine::Phase;

/// Only a graph that restarts itself needs a whole [`Phase`]. Any other stores its very status.
pub trait StoredPhase: Copy {
    const READY: Self;

    fn of(phase: Phase) -> Self;

    fn phase(self) -> Phase;

    fn is_running(self) -> bool;
}

impl StoredPhase for Phase {
    const READY: Self = Self::Ready;

    #[inline(always)]
    fn of(phase: Phase) -> Self {
        phase
    }

    #[inline(always)]
    fn phase(self) -> Phase {
        self
    }

    #[inline(always)]
    fn is_running(self) -> bool {
        matches!(self, Self::Running)
    }
}

impl StoredPhase for Status {
    const READY: Self = Self::Ready;

    #[inline(always)]
    fn of(phase: Phase) -> Self {
        phase.status()
    }

    #[inline(always)]
    fn phase(self) -> Phase {
        match self {
            Self::Ready => Phase::Ready,
            Self::Running => Phase::Running,
            Self::Paused => Phase::Paused,
            Self::Halted => Phase::Halted,
        }
    }

    #[inline(always)]
    fn is_running(self) -> bool {
        matches!(self, Self::Running)
    }
}
