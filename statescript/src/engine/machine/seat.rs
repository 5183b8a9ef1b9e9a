//! A typed state as a machine holds it.

use crate::engine::{Clock, Observer, Schedule, hooks};
use crate::time::Dt;
use crate::{Behavior, Reason, State, ThisNode};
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
pub struct Seat<S: State> {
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

impl<S: State> Seat<S> {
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
    pub fn enter<C: ?Sized>(&mut self, ctx: &mut C, history: Option<u16>, observer: impl Observer)
    where
        S: Behavior<C>,
    {
        let mut node = ThisNode::new(Dt::ZERO, self.clock);
        self.held.hold(hooks::enter(
            &mut self.value,
            ctx,
            &mut node,
            history,
            observer,
        ));
    }

    /// Runs `on_update`, which a nested item does not have.
    #[inline]
    pub fn update<C: ?Sized>(&mut self, ctx: &mut C, dt: Duration)
    where
        S: Behavior<C>,
    {
        if !S::NESTED {
            self.value
                .on_update(ctx, &mut ThisNode::new(Dt::of(dt), self.clock));
        }
    }

    /// Runs `on_check`, or updates a nested item.
    #[inline]
    pub fn check<C: ?Sized>(
        &mut self,
        ctx: &mut C,
        dt: Duration,
        exact: bool,
        observer: impl Observer,
    ) -> Option<S::Exit>
    where
        S: Behavior<C>,
    {
        if !S::NESTED {
            return self
                .value
                .on_check(ctx, &ThisNode::new(Dt::of(dt), self.clock));
        }
        match self.held.release() {
            None => self.value.__update(ctx, dt, exact, observer).finished(),
            held => held,
        }
    }

    /// Gives a nested item the slice of `advance` that an `after` rule ends. The rule wins.
    #[inline]
    pub fn last_slice<C: ?Sized>(&mut self, ctx: &mut C, dt: Duration, observer: impl Observer)
    where
        S: Behavior<C>,
    {
        if S::NESTED {
            self.value.__update(ctx, dt, true, observer);
        }
    }

    /// Offers an input. If it is handled, gives what the check then says.
    #[inline]
    pub fn receive<C: ?Sized>(
        &mut self,
        ctx: &mut C,
        input: Option<&S::Input<'_>>,
        observer: impl Observer,
    ) -> Option<Option<S::Exit>>
    where
        S: Behavior<C>,
    {
        let mut node = ThisNode::new(Dt::ZERO, self.clock);
        let (handled, exit) = hooks::input(&mut self.value, ctx, input?, &mut node, observer);
        handled.then(|| {
            if S::NESTED {
                exit
            } else {
                self.value.on_check(ctx, &node)
            }
        })
    }

    #[inline]
    pub fn exit<C: ?Sized>(&mut self, ctx: &mut C, reason: Reason, observer: impl Observer)
    where
        S: Behavior<C>,
    {
        hooks::exit(&mut self.value, ctx, reason, observer);
    }

    #[inline]
    pub fn schedule<C: ?Sized>(&self, ctx: Option<&C>, schedule: &mut Schedule)
    where
        S: Behavior<C>,
    {
        if self.held.is_holding() {
            schedule.deadline(0);
        }
        self.value.__schedule(ctx, schedule);
    }
}
