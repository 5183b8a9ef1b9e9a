//! A state as it is read from outside, where no time may seem to have been put off.

use super::activation::Activation;
use crate::State;
use core::fmt;
use core::hash::{Hash, Hasher};
use core::ops::Deref;

/// An activation with no time put off. It dereferences to the state's value.
pub struct Seen<'a, S: State> {
    pub activation: &'a Activation<S>,
    caught_up: Option<S>,
}

impl<S: State> Deref for Seen<'_, S> {
    type Target = S;

    #[inline]
    fn deref(&self) -> &S {
        self.caught_up.as_ref().unwrap_or(&self.activation.value)
    }
}

impl<'a, S: State> Seen<'a, S> {
    /// The activation as it would be had it caught up by `lag`.
    #[inline]
    pub(super) fn new(activation: &'a Activation<S>, lag: u64) -> Self {
        Self {
            activation,
            caught_up: activation.value.__caught_up(lag),
        }
    }

    fn parts(
        &self,
    ) -> (
        &S,
        S::Clock,
        <S::Subgraph as crate::Ports>::Set,
        S::Variants,
    ) {
        (
            self,
            self.activation.clock,
            self.activation.open,
            self.activation.variant,
        )
    }
}

impl<S: State + PartialEq> PartialEq for Seen<'_, S> {
    fn eq(&self, other: &Self) -> bool {
        self.parts() == other.parts()
    }
}

impl<S: State + Hash> Hash for Seen<'_, S> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.parts().hash(hasher);
    }
}

impl<S: State + fmt::Debug> fmt::Debug for Seen<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        S::fmt(self, f)
    }
}
