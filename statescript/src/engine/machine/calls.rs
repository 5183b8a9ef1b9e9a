//! The calls of `Nesting` as values, which a simple machine is handed in its one method.

use super::Simple;
use crate::engine::{Observer, Trigger};
use crate::{Reason, State, Step};
use core::time::Duration;

/// Calls `$method::<STATE, _>` for the index in `$state`. The macro's `MOST_SIMPLE` is the length of
/// this list.
macro_rules! for_state {
    ($state:ident < $count:ident, $vars:ident.$method:ident $arguments:tt) => {
        for_state!($state < $count, $vars.$method $arguments,
            0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31)
    };
    ($state:ident < $count:ident, $vars:ident.$method:ident $arguments:tt, $($index:literal)*) => {
        match $state {
            $($index if const { $index < $count } => $vars.$method::<$index, _> $arguments,)*
            _ => {}
        }
    };
}

pub trait SimpleCall<M: State> {
    /// The machine has `COUNT` states. Unless it begins in its own way, its `start` rule is `RULE`
    /// and leads to `START`.
    fn on<const COUNT: u16, const START: u16, const RULE: u32, Slot, C: ?Sized>(
        self,
        vars: &mut impl Simple<M, Slot, C>,
        slot: &mut Slot,
        ctx: &mut C,
    ) -> Step<M::Exit>;
}

pub struct Begin<O>(pub O);

impl<M: State, O: Observer> SimpleCall<M> for Begin<O> {
    #[inline(always)]
    fn on<const COUNT: u16, const START: u16, const RULE: u32, Slot, C: ?Sized>(
        self,
        vars: &mut impl Simple<M, Slot, C>,
        slot: &mut Slot,
        ctx: &mut C,
    ) -> Step<M::Exit> {
        let Self(observer) = self;
        observer.transition(None, Some(START), Trigger::Rule(RULE));
        vars.__enter::<START, O>(slot, ctx, observer, true);
        Step::Ran
    }
}

/// With `dt`, and whether it is exact.
pub struct Update<O>(pub O, pub Duration, pub bool);

impl<M: State, O: Observer> SimpleCall<M> for Update<O> {
    #[inline(always)]
    fn on<const COUNT: u16, const START: u16, const RULE: u32, Slot, C: ?Sized>(
        self,
        vars: &mut impl Simple<M, Slot, C>,
        slot: &mut Slot,
        ctx: &mut C,
    ) -> Step<M::Exit> {
        vars.__update(slot, ctx, self.0, self.1, self.2)
    }
}

pub struct Offer<'a, 'i, M: State, O>(pub O, pub &'a M::Input<'i>);

impl<M: State, O: Observer> SimpleCall<M> for Offer<'_, '_, M, O> {
    #[inline(always)]
    fn on<const COUNT: u16, const START: u16, const RULE: u32, Slot, C: ?Sized>(
        self,
        vars: &mut impl Simple<M, Slot, C>,
        slot: &mut Slot,
        ctx: &mut C,
    ) -> Step<M::Exit> {
        vars.__send(slot, ctx, self.0, self.1)
    }
}

/// With the state that is running.
pub struct Stop<O>(pub O, pub u16);

impl<M: State, O: Observer> SimpleCall<M> for Stop<O> {
    #[inline(always)]
    fn on<const COUNT: u16, const START: u16, const RULE: u32, Slot, C: ?Sized>(
        self,
        vars: &mut impl Simple<M, Slot, C>,
        slot: &mut Slot,
        ctx: &mut C,
    ) -> Step<M::Exit> {
        let Self(observer, from) = self;
        for_state!(
            from < COUNT,
            vars.__leave(slot, ctx, observer, Reason::Disabled, true)
        );
        observer.transition(Some(from), None, Trigger::Stop);
        Step::Ran
    }
}

/// With the state that is running, unless a kept machine is going back to its history, and the target.
pub struct Switch<O>(pub O, pub Option<u16>, pub u16);

impl<M: State, O: Observer> SimpleCall<M> for Switch<O> {
    #[inline(always)]
    fn on<const COUNT: u16, const START: u16, const RULE: u32, Slot, C: ?Sized>(
        self,
        vars: &mut impl Simple<M, Slot, C>,
        slot: &mut Slot,
        ctx: &mut C,
    ) -> Step<M::Exit> {
        let Self(observer, from, to) = self;
        if let Some(from) = from {
            for_state!(
                from < COUNT,
                vars.__leave(slot, ctx, observer, Reason::Interrupted, true)
            );
        }
        observer.transition(from, Some(to), Trigger::Switch);
        for_state!(to < COUNT, vars.__enter(slot, ctx, observer, true));
        Step::Ran
    }
}
