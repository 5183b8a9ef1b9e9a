//! How generated code says which state it means. The type picks its code, and the value the rest.

use super::nodes::Nodes;

/// Declares a constant for each thing that a state may have, with its bit in `HAS`.
macro_rules! parts {
    ($($(#[$doc:meta])* $part:ident = $bit:literal;)*) => {
        /// What a state has. The runtime makes no code for the rest, even in a debug build.
        pub trait Parts {
            const HAS: u32;
            $($(#[$doc])* const $part: bool = Self::HAS & (1 << $bit) != 0;)*
        }
    };
}

parts! {
    /// A type of its own, with a `Behavior`.
    HAS_TYPE = 0;
    /// Parameters that it keeps as fields.
    HAS_FIELDS = 1;
    HAS_ENTER = 2;
    HAS_UPDATE = 3;
    HAS_CHECK = 4;
    HAS_EXIT = 5;
    /// An `exit` hook that reads its value.
    HAS_READING_EXIT = 6;
    HAS_OWNED = 7;
    HAS_ON_ACTIVATE = 8;
    HAS_ON_DEACTIVATE = 9;
    HAS_ON_ABORT = 10;
    HAS_FIRE = 11;
    HAS_DISABLE_COMMON = 12;
    HAS_DISABLE_OWN = 13;
    /// Wires that may lead to a halt, or to an abort that has to wait.
    HAS_DEFERRING_WIRES = 14;
    /// An abort of its own that may have to wait.
    HAS_DEFERRED_ABORT = 15;
    /// A block that names it, and so may change it.
    HAS_BORROWER = 16;
}

pub trait Address: Parts + Copy {
    const IS_POOL: bool = false;
    const IS_VISITED: bool = Self::HAS_TYPE || Self::HAS_UPDATE || Self::HAS_CHECK;
    const ENDS_WITH_VALUE: bool = Self::HAS_TYPE || Self::HAS_FIELDS || Self::HAS_EXIT;
    const HAS_DISABLE: bool = Self::HAS_DISABLE_COMMON || Self::HAS_DISABLE_OWN;

    fn rank(self) -> usize;

    /// Its index among the nodes, which observers go by.
    fn index<S: Nodes>(self) -> u16;

    /// Which instance of a pool it is, from the oldest.
    #[inline(always)]
    fn instance(self) -> usize {
        0
    }

    #[inline(always)]
    #[must_use]
    fn at(self, _instance: usize) -> Self {
        self
    }
}

/// A state with code of its own.
#[derive(Clone, Copy)]
pub struct Single<const RANK: usize, const INDEX: u16, const HAS: u32> {}

impl<const RANK: usize, const INDEX: u16, const HAS: u32> Parts for Single<RANK, INDEX, HAS> {
    const HAS: u32 = HAS;
}

impl<const RANK: usize, const INDEX: u16, const HAS: u32> Address for Single<RANK, INDEX, HAS> {
    #[inline(always)]
    fn rank(self) -> usize {
        RANK
    }

    #[inline(always)]
    fn index<S: Nodes>(self) -> u16 {
        INDEX
    }
}

/// One of the states of a large graph that share their code.
#[derive(Clone, Copy)]
pub struct Member<const GROUP: usize, const HAS: u32> {
    pub rank: usize,
}

impl<const GROUP: usize, const HAS: u32> Parts for Member<GROUP, HAS> {
    const HAS: u32 = HAS;
}

impl<const GROUP: usize, const HAS: u32> Address for Member<GROUP, HAS> {
    #[inline(always)]
    fn rank(self) -> usize {
        self.rank
    }

    #[inline(always)]
    fn index<S: Nodes>(self) -> u16 {
        // With no way to panic, this costs nothing where nothing observes.
        S::INDICES.get(self.rank).copied().unwrap_or(0)
    }
}

/// A pool, or one of its instances.
#[derive(Clone, Copy)]
pub struct Instance<const RANK: usize, const INDEX: u16, const HAS: u32> {
    pub instance: usize,
}

impl<const RANK: usize, const INDEX: u16, const HAS: u32> Parts for Instance<RANK, INDEX, HAS> {
    const HAS: u32 = HAS;
}

impl<const RANK: usize, const INDEX: u16, const HAS: u32> Address for Instance<RANK, INDEX, HAS> {
    const IS_POOL: bool = true;

    #[inline(always)]
    fn rank(self) -> usize {
        RANK
    }

    #[inline(always)]
    fn index<S: Nodes>(self) -> u16 {
        INDEX
    }

    #[inline(always)]
    fn instance(self) -> usize {
        self.instance
    }

    #[inline(always)]
    fn at(self, instance: usize) -> Self {
        Self { instance }
    }
}
