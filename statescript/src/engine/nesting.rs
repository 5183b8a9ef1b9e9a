//! The calls by which the engine runs a graph or machine, in place of a state's hooks.

use super::{Observer, Phase};
use crate::replica::private::Levels;
use crate::{Hooks, State, Step};
use core::time::Duration;

/// An item implements this for its own context only, so no `Behavior` can give it another.
///
/// Any other state takes the defaults, which are never called, for every context.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a state that can be given a `Behavior` for `{C}`",
    label = "not such a state",
    note = "if it is a type of your own, add `#[derive(State)]` to `{Self}`",
    note = "a graph or machine runs only in the context that it declares, which may be generic"
)]
#[allow(unused_variables)]
pub trait Nesting<C: ?Sized>: State {
    #[doc(hidden)]
    #[inline]
    fn __begin<O: Observer>(&mut self, ctx: &mut C, observer: O) -> Step<Self::Exit> {
        Step::Ignored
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
    #[inline]
    fn __update<O: Observer>(
        &mut self,
        ctx: &mut C,
        dt: Duration,
        exact: bool,
        observer: O,
    ) -> Step<Self::Exit> {
        Step::Ignored
    }

    #[doc(hidden)]
    #[inline]
    fn __send<O: Observer>(
        &mut self,
        ctx: &mut C,
        input: &Self::Input<'_>,
        observer: O,
    ) -> Step<Self::Exit> {
        Step::Ignored
    }

    #[doc(hidden)]
    #[inline]
    fn __stop<O: Observer>(&mut self, ctx: &mut C, observer: O) {
        self.__set_paused(false);
        if let from @ Some(_) = self.__history() {
            self.__force::<false, O>(ctx, from, 0, observer);
        }
    }

    /// Takes a machine to the state with this index, which needs no arguments.
    #[doc(hidden)]
    #[inline]
    fn __switch<O: Observer>(&mut self, ctx: &mut C, state: u16, observer: O) -> Step<Self::Exit> {
        self.__force::<true, O>(ctx, self.__history(), state, observer);
        Step::Ran
    }

    /// A simple machine has this in place of the last two. It leaves `from`, and switches to `to` if
    /// it `ENTERS`.
    #[doc(hidden)]
    #[inline]
    fn __force<const ENTERS: bool, O: Observer>(
        &mut self,
        ctx: &mut C,
        from: Option<u16>,
        to: u16,
        observer: O,
    ) {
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
