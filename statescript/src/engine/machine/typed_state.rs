//! A typed state as a machine holds it.

use crate::State;
use crate::engine::Clock;
use crate::time::Nanos;
use core::time::Duration;

/// Room for the exit of a nested item that finished before its check.
pub trait Held<E> {
    const EMPTY: Self;

    fn hold(&mut self, exit: Option<E>);

    fn release(&mut self) -> Option<E>;

    fn is_holding(&self) -> bool;
}

/// For a state that cannot finish while it is entered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NotHeld;

impl<E> Held<E> for NotHeld {
    const EMPTY: Self = Self;

    #[inline(always)]
    fn hold(&mut self, _: Option<E>) {}

    #[inline(always)]
    fn release(&mut self) -> Option<E> {
        None
    }

    #[inline(always)]
    fn is_holding(&self) -> bool {
        false
    }
}

impl<E> Held<E> for Option<E> {
    const EMPTY: Self = None;

    #[inline]
    fn hold(&mut self, exit: Self) {
        *self = exit;
    }

    #[inline]
    fn release(&mut self) -> Self {
        // Writes only when there is an exit, since this runs in every update.
        if self.is_some() { self.take() } else { None }
    }

    #[inline]
    fn is_holding(&self) -> bool {
        self.is_some()
    }
}

/// The current state's value, with what its type asks the machine to keep.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct TypedState<S: State> {
    pub value: S,
    pub clock: S::Clock,
    pub held: S::Held,
}

/// The value of a `#[keep]` state that was interrupted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Kept<S> {
    pub value: S,
    /// The state that a nested machine was in, by its index among that machine's states.
    pub history: Option<u16>,
}

impl<S: State> TypedState<S> {
    #[inline]
    pub fn new(value: S) -> Self {
        Self {
            value,
            clock: Clock::START,
            held: Held::EMPTY,
        }
    }

    #[inline]
    pub fn tick(&mut self, dt: Duration) {
        self.clock.tick(dt);
    }

    #[inline]
    pub fn set_time(&mut self, time: Nanos) {
        self.clock = Clock::START;
        self.clock.tick(time.duration());
    }
}
