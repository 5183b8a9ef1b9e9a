//! How long a caller may sleep.

use core::time::Duration;

/// How long `update` may be put off without missing anything.
///
/// A caller that slept gives the elapsed time to `update` or `advance` before it sends an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Wake {
    /// Something is polled, so no update should be skipped.
    EveryUpdate,
    /// Nothing happens sooner than this. It may be zero.
    In(Duration),
    /// Time alone changes nothing.
    Never,
}

impl Wake {
    /// Whichever of the two comes first, for a caller that runs several graphs or machines.
    #[inline]
    #[must_use]
    pub fn earliest(self, other: Self) -> Self {
        match (self, other) {
            (Self::EveryUpdate, _) | (_, Self::EveryUpdate) => Self::EveryUpdate,
            (Self::In(a), Self::In(b)) => Self::In(a.min(b)),
            (Self::Never, wake) | (wake, Self::Never) => wake,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_earliest_of_two_is_the_same_either_way_round() {
        let (soon, late) = (Duration::ZERO, Duration::MAX);
        let ascending = [
            Wake::EveryUpdate,
            Wake::In(soon),
            Wake::In(late),
            Wake::Never,
        ];
        for (at, &first) in ascending.iter().enumerate() {
            for &second in &ascending[at..] {
                assert_eq!([first.earliest(second), second.earliest(first)], [first; 2]);
            }
        }
    }
}
