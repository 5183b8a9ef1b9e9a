//! Which variant of an enum state has its port open.

use core::hash::Hash;

/// An index, so that an update finds a change by one comparison. `()` is for any other state.
pub trait OpenVariant: Copy + Eq + Hash {
    const NONE: Self;

    fn at(index: usize) -> Self;

    fn index(self) -> Option<usize>;

    fn is(self, index: usize) -> bool;
}

impl OpenVariant for () {
    const NONE: Self = ();

    #[inline]
    fn at(_: usize) {}

    #[inline]
    fn index(self) -> Option<usize> {
        None
    }

    #[inline]
    fn is(self, _: usize) -> bool {
        false
    }
}

impl OpenVariant for u8 {
    const NONE: Self = Self::MAX;

    #[inline]
    fn at(index: usize) -> Self {
        index as Self
    }

    #[inline]
    fn index(self) -> Option<usize> {
        (self != Self::NONE).then_some(usize::from(self))
    }

    #[inline(always)]
    fn is(self, index: usize) -> bool {
        self == index as Self
    }
}
