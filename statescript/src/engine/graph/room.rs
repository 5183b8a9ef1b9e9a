//! Room for one state of a graph.

use super::activation::{Activation, Delivery, Visit};
use crate::State;

/// A state type with a value to leave in a room that is not in use, which saves a tag.
pub trait Blank {
    const BLANK: Self;
}

/// Room for an activation. Only the graph's set of active states says whether it is in use.
pub trait Room<S: State>: Sized {
    const VACANT: Self;

    /// Whether `get` gives nothing while it is not in use.
    const IS_TAGGED: bool;

    fn get(&self) -> Option<&Activation<S>>;

    fn get_mut(&mut self) -> Option<&mut Activation<S>>;

    fn fill(&mut self, value: S) -> &mut Activation<S>;

    fn vacate(&mut self) -> Option<Activation<S>>;

    /// Takes over what is in another room, which is then not in use.
    fn move_from(&mut self, other: &mut Self);
}

impl<S: State> Room<S> for Option<Activation<S>> {
    const VACANT: Self = None;
    const IS_TAGGED: bool = true;

    #[inline(always)]
    fn get(&self) -> Option<&Activation<S>> {
        self.as_ref()
    }

    #[inline(always)]
    fn get_mut(&mut self) -> Option<&mut Activation<S>> {
        match self {
            Some(activation) => Some(activation),
            None => None,
        }
    }

    #[inline]
    fn fill(&mut self, value: S) -> &mut Activation<S> {
        self.insert(Activation::new(value))
    }

    #[inline]
    fn vacate(&mut self) -> Self {
        self.take()
    }

    #[inline]
    fn move_from(&mut self, other: &mut Self) {
        *self = other.take();
    }
}

impl<S: State + Blank + Copy> Room<S> for Activation<S> {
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
    fn fill(&mut self, value: S) -> &mut Self {
        *self = Self::new(value);
        self
    }

    #[inline]
    fn vacate(&mut self) -> Option<Self> {
        Some(*self)
    }

    #[inline]
    fn move_from(&mut self, other: &mut Self) {
        *self = *other;
    }
}

impl<S: State> Visit<S> {
    #[inline]
    pub(super) fn has_deliveries(&self, room: &S::Room) -> bool {
        matches!(room.get(), Some(activation) if !activation.is_quiet(self))
    }

    #[inline]
    pub(super) fn next_delivery(&mut self, room: &mut S::Room) -> Option<Delivery> {
        room.get_mut()?.next_delivery(self)
    }
}
