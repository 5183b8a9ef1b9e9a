//! The storage for all of a graph's states of one type.

use super::activation::Activation;
use super::room::Room;
use super::seen::Seen;
use crate::State;
use crate::engine::{Bits, Walker};
use core::array;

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

    /// Whether its only state, which has this `rank`, is active. A room with a tag says that itself.
    #[inline(always)]
    pub fn is_only_active(&self, active: &impl Bits, rank: usize) -> bool {
        match <S::Room as Room<S>>::IS_TAGGED {
            true => matches!(self.0[0].get(), Some(_)),
            false => active.has(rank),
        }
    }

    #[inline(always)]
    pub const fn room(&mut self, place: usize) -> &mut S::Room {
        &mut self.0[place]
    }

    #[inline(always)]
    fn get(&self, place: usize) -> Option<&Activation<S>> {
        self.0[place].get()
    }

    #[inline(always)]
    fn get_mut(&mut self, place: usize) -> Option<&mut Activation<S>> {
        self.0[place].get_mut()
    }

    #[inline]
    pub fn fill(&mut self, place: usize, value: S) -> &mut Activation<S> {
        self.0[place].fill(value)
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
        if S::LAZY
            && let Some(activation) = self.get_mut(place)
        {
            activation.value.__catch_up(lag);
        }
    }

    /// What is left in a place that is not in use catches up too, which does no harm.
    #[inline]
    pub fn catch_up_all(&mut self, lag: u64) {
        let mut place = 0;
        while S::LAZY && place < N {
            self.catch_up(place, lag);
            place += 1;
        }
    }

    #[inline]
    pub fn lower_due(&self, place: usize, due: &mut u64) {
        if S::LAZY
            && let Some(activation) = self.get(place)
        {
            *due = activation.value.__due().min(*due);
        }
    }

    #[inline]
    pub fn seen(&self, place: usize, lag: u64) -> Option<Seen<'_, S>> {
        Some(Seen::new(self.get(place)?, lag))
    }

    #[inline]
    pub fn walk(&self, place: usize, index: u16, tag: &'static str, walker: &mut impl Walker) {
        walker.state(index, tag);
        if let Some(activation) = self.get(place) {
            walker.inside(index, &activation.value);
        }
    }
}
