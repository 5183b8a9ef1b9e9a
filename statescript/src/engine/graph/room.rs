//! Room for one state of a graph.

use super::activation::{Activation, Delivery, Visit};
use super::countdown::Countdown;
use super::host::Host;
use super::seen::Seen;
use crate::State;
use crate::engine::{Bits, Walker};

/// A state type with a value to leave in a room that is not in use, which saves a tag.
pub trait Blank: Sized {
    const BLANK: Self;

    /// More than zero for a built-in state, whose room a `Host` of at least this width holds.
    const WIDTH: usize = 0;

    #[inline]
    fn room_in(_: &impl Host) -> Option<&Activation<Self>>
    where
        Self: State,
    {
        None
    }

    #[inline]
    fn room_in_mut(_: &mut impl Host) -> Option<&mut Activation<Self>>
    where
        Self: State,
    {
        None
    }
}

#[must_use]
pub const fn width_of<S: State>() -> usize {
    <S::Room as Room<S>>::WIDTH
}

/// Room for an activation. Only the graph's set of active states says whether it is in use.
pub trait Room<S: State>: Sized {
    const VACANT: Self;

    fn get(&self) -> Option<&Activation<S>>;

    fn get_mut(&mut self) -> Option<&mut Activation<S>>;

    fn fill(&mut self, value: S) -> &mut Activation<S>;

    fn vacate(&mut self) -> Option<Activation<S>>;

    /// Takes over what is in another room, which is then not in use.
    fn move_from(&mut self, other: &mut Self);

    /// As for [`Blank`].
    const WIDTH: usize = 0;

    #[inline]
    fn within(_: &impl Host) -> Option<&Self> {
        None
    }

    #[inline]
    fn within_mut(_: &mut impl Host) -> Option<&mut Self> {
        None
    }

    /// Whether its only state, which has this `rank`, is active. A room with a tag says that itself.
    #[inline(always)]
    fn is_only_active(&self, active: &impl Bits, rank: usize) -> bool {
        active.has(rank)
    }

    #[inline]
    fn view(&self, active: &impl Bits, rank: usize, behind: &Countdown) -> Option<S::View<'_>> {
        let activation = self.get().filter(|_| active.has(rank))?;
        Some(activation.value.__view(behind.lag()))
    }

    #[inline]
    fn value_mut(&mut self, active: &impl Bits, rank: usize) -> Option<&mut S> {
        Some(&mut self.get_mut().filter(|_| active.has(rank))?.value)
    }

    #[inline]
    fn catch_up(&mut self, lag: u64) {
        if S::LAZY
            && let Some(activation) = self.get_mut()
        {
            activation.value.__catch_up(lag);
        }
    }

    #[inline]
    fn lower_due(&self, due: &mut u64) {
        if S::LAZY
            && let Some(activation) = self.get()
        {
            *due = activation.value.__due().min(*due);
        }
    }

    #[inline]
    fn seen(&self, lag: u64) -> Option<Seen<'_, S>> {
        Some(Seen::new(self.get()?, lag))
    }

    #[inline]
    fn walk(&self, index: u16, tag: &'static str, walker: &mut impl Walker) {
        walker.state(index, tag);
        if let Some(activation) = self.get() {
            walker.inside(index, &activation.value);
        }
    }
}

// Each update comes through these, and a `match` is quicker than a call in a debug build.
#[allow(clippy::match_as_ref, clippy::redundant_pattern_matching)]
impl<S: State> Room<S> for Option<Activation<S>> {
    const VACANT: Self = None;

    #[inline(always)]
    fn is_only_active(&self, _: &impl Bits, _: usize) -> bool {
        match self {
            Some(_) => true,
            None => false,
        }
    }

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
    const WIDTH: usize = S::WIDTH;

    #[inline]
    fn within(host: &impl Host) -> Option<&Self> {
        S::room_in(host)
    }

    #[inline]
    fn within_mut(host: &mut impl Host) -> Option<&mut Self> {
        S::room_in_mut(host)
    }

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
