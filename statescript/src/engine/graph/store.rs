//! The storage for all of a graph's states of one type.

use super::countdown::Countdown;
use super::host::Host;
use super::in_graph;
use super::room::Room;
use super::seen::Seen;
use crate::State;
use crate::engine::{Bits, Fit, Schedule, Walker};
use core::array;

const UNHOSTED: &str = "only a built-in state's room lies outside its store";

/// `N` rooms for states of the type `S`. States that are never active together share one.
pub struct Store<S: State, const N: usize>(pub [S::Room; N]);

impl<S: State<Room: Clone>, const N: usize> Clone for Store<S, N> {
    #[inline]
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<S: State<Room: Copy>, const N: usize> Copy for Store<S, N> {}

impl<S: State, const N: usize> Store<S, N> {
    pub const VACANT: Self = Self([const { <S::Room as Room<S>>::VACANT }; N]);

    /// The place past its end is in the room that it shares with other types.
    #[inline(always)]
    pub fn room_or<'a>(&'a self, place: usize, host: &'a impl Host) -> &'a S::Room {
        if place < N {
            &self.0[place]
        } else {
            Room::within(host).expect(UNHOSTED)
        }
    }

    #[inline(always)]
    pub fn room_or_mut<'a>(&'a mut self, place: usize, host: &'a mut impl Host) -> &'a mut S::Room {
        if place < N {
            &mut self.0[place]
        } else {
            Room::within_mut(host).expect(UNHOSTED)
        }
    }

    // These are the methods of the room at `place`. rustc checks such a call sooner than an index.

    #[inline]
    pub fn view(
        &self,
        place: usize,
        active: &impl Bits,
        rank: usize,
        behind: &Countdown,
    ) -> Option<S::View<'_>> {
        self.0[place].view(active, rank, behind)
    }

    #[inline]
    pub fn value_mut(&mut self, place: usize, active: &impl Bits, rank: usize) -> Option<&mut S> {
        self.0[place].value_mut(active, rank)
    }

    #[inline]
    pub fn walk(&self, place: usize, index: u16, tag: &'static str, walker: &mut impl Walker) {
        self.0[place].walk(index, tag, walker);
    }

    #[inline(always)]
    pub fn fill(&mut self, place: usize, value: S) {
        self.0[place].fill(value);
    }

    #[inline(always)]
    pub fn is_only_active(&self, place: usize, active: &impl Bits, rank: usize) -> bool {
        self.0[place].is_only_active(active, rank)
    }

    #[inline(always)]
    pub fn catch_up(&mut self, place: usize, lag: u64) {
        self.0[place].catch_up(lag);
    }

    #[inline(always)]
    pub fn lower_due(&self, place: usize, due: &mut u64) {
        self.0[place].lower_due(due);
    }

    #[inline]
    pub fn seen(&self, place: usize, lag: u64) -> Option<Seen<'_, S>> {
        self.0[place].seen(lag)
    }

    #[inline]
    pub fn schedule<F: Fit<C, State = S>, C: ?Sized>(
        &self,
        place: usize,
        behind: &Countdown,
        ctx: Option<&C>,
        schedule: &mut Schedule,
    ) {
        in_graph::schedule_each::<F, C>(self.0[place].seen(behind.lag()), ctx, schedule);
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

    /// What is left in a place that is not in use catches up too, which does no harm.
    #[inline]
    pub fn catch_up_all(&mut self, lag: u64) {
        let mut place = 0;
        while S::LAZY && place < N {
            self.0[place].catch_up(lag);
            place += 1;
        }
    }
}
