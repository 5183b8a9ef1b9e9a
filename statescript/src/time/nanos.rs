//! The stored form of a span of time.

use core::fmt;
use core::time::Duration;

/// `duration` in nanoseconds, which saturate after 584 years.
///
/// It has no branch, so that the optimiser can move it out of a loop over many instances.
#[inline]
#[must_use]
pub const fn nanos(duration: Duration) -> u64 {
    let wide = duration.as_nanos();
    if wide >> 64 == 0 {
        wide as u64
    } else {
        u64::MAX
    }
}

/// The step of an update in both forms, so that it is converted once.
#[derive(Clone, Copy)]
pub struct Dt {
    pub duration: Duration,
    pub nanos: u64,
}

impl Dt {
    pub const ZERO: Self = Self::of(Duration::ZERO);

    #[inline]
    #[must_use]
    pub const fn of(duration: Duration) -> Self {
        Self {
            duration,
            nanos: nanos(duration),
        }
    }

    #[inline]
    #[must_use]
    pub const fn from_nanos(nanos: u64) -> Self {
        Self {
            duration: Duration::from_nanos(nanos),
            nanos,
        }
    }
}

/// Nanoseconds, aligned to four bytes so that each enum around them grows by four and not eight.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(C, packed(4))]
pub struct Nanos(pub u64);

impl Nanos {
    pub const ZERO: Self = Self(0);

    #[inline]
    #[must_use]
    pub const fn of(duration: Duration) -> Self {
        Self(nanos(duration))
    }

    #[inline]
    #[must_use]
    pub const fn from_millis(millis: u64) -> Self {
        Self(millis.saturating_mul(1_000_000))
    }

    /// To the nearest microsecond, which hides the error of an `f32`. Negative or NaN is zero.
    #[inline]
    #[must_use]
    pub const fn from_secs(secs: f64) -> Self {
        let micros = (secs * 1e6 + 0.5) as u64;
        Self(micros.saturating_mul(1000))
    }

    #[inline]
    #[must_use]
    pub const fn duration(self) -> Duration {
        Duration::from_nanos(self.0)
    }

    /// Counts up by `dt`.
    #[inline]
    pub const fn count_up(&mut self, dt: Duration) {
        self.0 = self.0.saturating_add(nanos(dt));
    }

    /// Whether a clock that now shows `time` was below `limit` before it counted up by `dt`.
    #[inline]
    #[must_use]
    pub const fn was_below(time: u64, dt: Duration, limit: u64) -> bool {
        time.saturating_sub(nanos(dt)) < limit
    }

    /// Counts down by `dt`, and returns whether it has run out, after which its value means
    /// nothing.
    #[inline]
    pub const fn runs_out(&mut self, dt: Duration) -> bool {
        let (left, dt) = (self.0, nanos(dt));
        self.0 = left.wrapping_sub(dt);
        left <= dt
    }
}

impl fmt::Debug for Nanos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.duration().fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn conversions_saturate() {
        assert_eq!(nanos(Duration::MAX), u64::MAX);
        assert_eq!(nanos(Duration::from_nanos(u64::MAX - 1)), u64::MAX - 1);
        assert_eq!(Nanos::from_millis(u64::MAX), Nanos(u64::MAX));
        assert_eq!(Nanos::from_secs(f64::INFINITY), Nanos(u64::MAX));
    }

    #[test]
    fn seconds_round_to_the_nearest_microsecond() {
        assert_eq!(Nanos::from_secs(0.000_001_4), Nanos(1000));
        assert_eq!(Nanos::from_secs(0.000_001_6), Nanos(2000));
        assert_eq!(Nanos::from_secs(-0.1), Nanos::ZERO);
    }
}
