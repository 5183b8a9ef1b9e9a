//! Room for one state of a graph.

use super::Occupant;
use crate::State;

/// A state type with a value to leave in a spot that is not in use, which saves a tag.
pub trait Blank {
    const BLANK: Self;
}

/// Room for an occupant. Only the graph's set of active states says whether it is in use.
pub trait Spot<S: State>: Sized {
    const VACANT: Self;

    /// Whether `get` gives nothing while it is not in use.
    const IS_TAGGED: bool;

    fn get(&self) -> Option<&Occupant<S>>;

    fn get_mut(&mut self) -> Option<&mut Occupant<S>>;

    fn fill(&mut self, occupant: Occupant<S>) -> &mut Occupant<S>;

    fn vacate(&mut self) -> Option<Occupant<S>>;
}

impl<S: State> Spot<S> for Option<Occupant<S>> {
    const VACANT: Self = None;
    const IS_TAGGED: bool = true;

    #[inline(always)]
    fn get(&self) -> Option<&Occupant<S>> {
        self.as_ref()
    }

    #[inline(always)]
    fn get_mut(&mut self) -> Option<&mut Occupant<S>> {
        self.as_mut()
    }

    #[inline]
    fn fill(&mut self, occupant: Occupant<S>) -> &mut Occupant<S> {
        self.insert(occupant)
    }

    #[inline]
    fn vacate(&mut self) -> Self {
        self.take()
    }
}

impl<S: State + Blank + Copy> Spot<S> for Occupant<S> {
    const VACANT: Self = Self::new(S::BLANK);
    const IS_TAGGED: bool = false;

    #[inline(always)]
    fn get(&self) -> Option<&Self> {
        Some(self)
    }

    #[inline(always)]
    fn get_mut(&mut self) -> Option<&mut Self> {
        Some(self)
    }

    #[inline]
    fn fill(&mut self, occupant: Self) -> &mut Self {
        *self = occupant;
        self
    }

    #[inline]
    fn vacate(&mut self) -> Option<Self> {
        Some(*self)
    }
}
