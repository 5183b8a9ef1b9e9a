//! How generated code says which state it means. The type picks its code, and the value the rest.

use super::nodes::Nodes;

pub trait Address: Copy {
    const IS_POOL: bool = false;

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
pub struct Single<const RANK: usize, const INDEX: u16> {}

impl<const RANK: usize, const INDEX: u16> Address for Single<RANK, INDEX> {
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
pub struct Member<const GROUP: usize> {
    pub rank: usize,
}

impl<const GROUP: usize> Address for Member<GROUP> {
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
pub struct Instance<const RANK: usize, const INDEX: u16> {
    pub instance: usize,
}

impl<const RANK: usize, const INDEX: u16> Address for Instance<RANK, INDEX> {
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
