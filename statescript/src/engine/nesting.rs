//! The calls by which the engine runs a graph or machine, in place of a state's hooks.

use super::machine::calls::{Begin, Offer, Stop, Switch, Update};
use super::{Observer, Phase, SimpleCall};
use crate::replica::private::Levels;
use crate::{Hooks, State, Step};
use core::time::Duration;

/// An item implements this for its own context only, so no `Behavior` can give it another.
///
/// The defaults are those of a simple machine. Any other state takes them for every context, and they
/// are never called.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a state that can be given a `Behavior` for `{C}`",
    label = "not such a state",
    note = "if it is a type of your own, add `#[derive(State)]` to `{Self}`",
    note = "a graph or machine runs only in the context that it declares, which may be generic"
)]
#[allow(unused_variables)]
pub trait Nesting<C: ?Sized>: State {
    /// Makes a call on a simple machine's vars and slot. Their types are private, so it cannot return
    /// them.
    #[doc(hidden)]
    #[inline]
    fn __make<K: SimpleCall<Self>>(&mut self, ctx: &mut C, call: K) -> Step<Self::Exit> {
        Step::Ignored
    }

    #[doc(hidden)]
    #[inline]
    fn __begin<O: Observer>(&mut self, ctx: &mut C, observer: O) -> Step<Self::Exit> {
        self.__make(ctx, Begin(observer))
    }

    /// A state's expression may give an item that has been started already, which just goes on. A
    /// kept machine goes back to its `history`, unless that needs arguments since a patch.
    #[doc(hidden)]
    #[inline]
    fn __begin_nested<O: Observer>(
        &mut self,
        ctx: &mut C,
        history: Option<u16>,
        observer: O,
    ) -> Step<Self::Exit> {
        self.__set_paused(false);
        if let Phase::Running = self.__phase() {
            return Step::Ran;
        }
        if const { !Self::STATE_TAGS.is_empty() }
            && let Some(state) = history
            && usize::from(state) < Self::STATE_TAGS.len()
            && !self.__needs_arguments(state)
        {
            return self.__switch(ctx, state, observer);
        }
        self.__begin(ctx, observer)
    }

    /// `exact` is set for a slice of `advance`.
    #[doc(hidden)]
    #[inline(always)]
    fn __update<O: Observer>(
        &mut self,
        ctx: &mut C,
        dt: Duration,
        exact: bool,
        observer: O,
    ) -> Step<Self::Exit> {
        self.__make(ctx, Update(observer, dt, exact))
    }

    #[doc(hidden)]
    #[inline(always)]
    fn __send<O: Observer>(
        &mut self,
        ctx: &mut C,
        input: &Self::Input<'_>,
        observer: O,
    ) -> Step<Self::Exit> {
        self.__make(ctx, Offer(observer, input))
    }

    #[doc(hidden)]
    #[inline]
    fn __stop<O: Observer>(&mut self, ctx: &mut C, observer: O) {
        self.__set_paused(false);
        if let Some(from) = self.__history() {
            self.__make(ctx, Stop(observer, from));
        }
    }

    /// Takes a machine to the state with this index, which needs no arguments.
    #[doc(hidden)]
    #[inline]
    fn __switch<O: Observer>(&mut self, ctx: &mut C, state: u16, observer: O) -> Step<Self::Exit> {
        self.__make(ctx, Switch(observer, self.__history(), state))
    }

    /// Takes the jump with this index, in a machine that is running.
    #[doc(hidden)]
    #[inline]
    fn __jump<O: Observer>(
        &mut self,
        ctx: &mut C,
        jump: u16,
        hooks: Hooks,
        observer: O,
    ) -> Step<Self::Exit> {
        Step::Ignored
    }

    /// Brings a replicated machine in line with its part of a replica. Returns whether it changed.
    #[doc(hidden)]
    #[inline]
    fn __follow<O: Observer>(&mut self, ctx: &mut C, levels: Levels<'_>, observer: O) -> bool {
        false
    }
}
