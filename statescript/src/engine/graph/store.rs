//! The storage for all of a graph's states of one type.

use super::{Activation, Delivery, Room, Visit};
use crate::State;
use core::hash::{Hash, Hasher};
use core::ops::Deref;
use core::{array, fmt};

/// `N` rooms for states of the type `S`. States that are never active together share one.
pub struct Store<S: State, const N: usize>([S::Room; N]);

impl<S: State<Room: Clone>, const N: usize> Clone for Store<S, N> {
    #[inline]
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<S: State<Room: Copy>, const N: usize> Copy for Store<S, N> {}

impl<S: State, const N: usize> Store<S, N> {
    pub const VACANT: Self = Self([const { <S::Room as Room<S>>::VACANT }; N]);

    #[inline(always)]
    pub fn get(&self, place: usize) -> Option<&Activation<S>> {
        self.0[place].get()
    }

    #[inline(always)]
    pub fn get_mut(&mut self, place: usize) -> Option<&mut Activation<S>> {
        self.0[place].get_mut()
    }

    #[inline]
    pub fn fill(&mut self, place: usize, value: S) -> &mut Activation<S> {
        self.0[place].fill(Activation::new(value))
    }

    #[inline]
    pub fn vacate(&mut self, place: usize) -> Option<Activation<S>> {
        self.0[place].vacate()
    }

    #[inline]
    pub fn view(&self, is_active: bool, place: usize, lag: u64) -> Option<S::View<'_>> {
        self.get(place)
            .filter(|_| is_active)
            .map(|activation| activation.value.__view(lag))
    }

    #[inline]
    pub fn value_mut(&mut self, is_active: bool, place: usize) -> Option<&mut S> {
        self.get_mut(place)
            .filter(|_| is_active)
            .map(|activation| &mut activation.value)
    }

    #[inline]
    pub fn next_delivery(&mut self, place: usize, visit: &mut Visit<S>) -> Option<Delivery> {
        self.get_mut(place)?.next_delivery(visit)
    }

    /// The values of several states at once. Those that are active have different places.
    #[inline]
    pub fn values_mut<const K: usize>(
        &mut self,
        states: [(bool, usize); K],
    ) -> [Option<&mut S>; K] {
        let mut values = array::from_fn(|_| None);
        for (place, room) in self.0.iter_mut().enumerate() {
            if let Some(asked) = states.iter().position(|state| *state == (true, place)) {
                values[asked] = room.get_mut().map(|activation| &mut activation.value);
            }
        }
        values
    }

    #[inline]
    pub fn catch_up(&mut self, place: usize, lag: u64) {
        if let Some(activation) = self.get_mut(place) {
            activation.value.__catch_up(lag);
        }
    }

    /// What is left in a place that is not in use catches up too, which does no harm.
    #[inline]
    pub fn catch_up_all(&mut self, lag: u64) {
        for place in 0..N {
            self.catch_up(place, lag);
        }
    }

    #[inline]
    #[must_use]
    pub fn due(&self, place: usize) -> u64 {
        self.get(place)
            .map_or(u64::MAX, |activation| activation.value.__due())
    }

    /// The activation as it would be had it caught up by `lag`.
    #[inline]
    pub fn seen(&self, place: usize, lag: u64) -> Option<Seen<'_, S>> {
        let activation = self.get(place)?;
        let caught_up = activation.value.__caught_up(lag);
        Some(Seen {
            activation,
            caught_up,
        })
    }
}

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

impl<S: State> Seen<'_, S> {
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
