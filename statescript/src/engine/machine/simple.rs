//! The transitions of a simple machine: a small one that stores nothing but its slot.
//!
//! It writes only how each state is entered and left. Each method is compiled once for each state, so
//! a transition is the same code as if the machine had written that too.

use crate::engine::{Observer, Trigger};
use crate::{Reason, Step};

/// Calls `$method::<STATE, _>` for the index in `$state`. The macro's `MOST_SIMPLE` is the length of
/// this list.
macro_rules! for_state {
    ($state:ident < $count:ident, $this:ident.$method:ident $arguments:tt) => {
        for_state!($state < $count, $this.$method $arguments,
            0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31)
    };
    ($state:ident < $count:ident, $this:ident.$method:ident $arguments:tt, $($index:literal)*) => {
        match $state {
            $($index if const { $index < $count } => $this.$method::<$index, _> $arguments,)*
            _ => {}
        }
    };
}

/// Implemented by the vars of a simple machine with the exit `E`. Each state has the same index among
/// the states as among the nodes.
pub trait Simple<Slot, C: ?Sized, E> {
    /// Enters a state with its defaults.
    fn __enter<const STATE: u16, O: Observer>(
        &mut self,
        slot: &mut Slot,
        ctx: &mut C,
        observer: O,
        hooks: bool,
    );

    /// Leaves the state that is running, and the slot `Halted`.
    fn __leave<const STATE: u16, O: Observer>(
        &mut self,
        slot: &mut Slot,
        ctx: &mut C,
        observer: O,
        reason: Reason,
        hooks: bool,
    );

    /// Takes a rule with no block or arguments.
    #[inline(always)]
    fn __go<const FROM: u16, const TO: u16, O: Observer>(
        &mut self,
        slot: &mut Slot,
        ctx: &mut C,
        observer: O,
        rule: u32,
    ) -> Step<E> {
        self.__leave::<FROM, O>(slot, ctx, observer, Reason::Interrupted, true);
        observer.ruled(FROM, TO, rule);
        self.__enter::<TO, O>(slot, ctx, observer, true);
        Step::Ran
    }

    /// The same, from a state that has nothing to run or drop.
    #[inline(always)]
    fn __go_freely<const FROM: u16, const TO: u16, O: Observer>(
        &mut self,
        slot: &mut Slot,
        ctx: &mut C,
        observer: O,
        rule: u32,
    ) -> Step<E> {
        observer.left(FROM, TO, rule);
        self.__enter::<TO, O>(slot, ctx, observer, true);
        Step::Ran
    }

    /// Serves `Nesting::__force`, in a machine of `COUNT` states.
    #[inline]
    fn __go_anywhere<const COUNT: u16, const ENTERS: bool, O: Observer>(
        &mut self,
        slot: &mut Slot,
        ctx: &mut C,
        observer: O,
        from: Option<u16>,
        to: u16,
    ) {
        let reason = if ENTERS {
            Reason::Interrupted
        } else {
            Reason::Disabled
        };
        if let Some(from) = from {
            for_state!(
                from < COUNT,
                self.__leave(slot, ctx, observer, reason, true)
            );
        }
        if ENTERS {
            observer.transition(from, Some(to), Trigger::Switch);
            for_state!(to < COUNT, self.__enter(slot, ctx, observer, true));
        } else {
            observer.transition(from, None, Trigger::Stop);
        }
    }
}
