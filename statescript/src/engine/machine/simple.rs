//! A simple machine: a small one that stores nothing but its slot.
//!
//! It writes its rules, and how each state is entered and left. The last two methods are compiled once
//! for each state, so a transition is the same code as if the machine had written that too.

use crate::engine::Observer;
use crate::{Reason, State, Step};
use core::time::Duration;

/// Implemented by the vars of the machine `M`. Each state has the same index among the states as
/// among the nodes.
#[allow(unused_variables)]
pub trait Simple<M: State, Slot, C: ?Sized> {
    fn __update<O: Observer>(
        &mut self,
        slot: &mut Slot,
        ctx: &mut C,
        observer: O,
        dt: Duration,
        exact: bool,
    ) -> Step<M::Exit>;

    #[inline]
    fn __send<O: Observer>(
        &mut self,
        slot: &mut Slot,
        ctx: &mut C,
        observer: O,
        input: &M::Input<'_>,
    ) -> Step<M::Exit> {
        Step::Ignored
    }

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
    ) -> Step<M::Exit> {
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
    ) -> Step<M::Exit> {
        observer.left(FROM, TO, rule);
        self.__enter::<TO, O>(slot, ctx, observer, true);
        Step::Ran
    }
}
