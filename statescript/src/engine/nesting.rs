//! The calls by which the engine runs a graph or machine, in place of a state's hooks.

use super::Observer;
use crate::replica::private::Levels;
use crate::{State, Step};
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
    /// An item that is `NESTED` may have been started already, and a kept machine has a `history` to
    /// go back to. The outermost item is spared the code for both.
    #[doc(hidden)]
    #[inline]
    fn __begin<const NESTED: bool, O: Observer>(
        &mut self,
        ctx: &mut C,
        history: Option<u16>,
        observer: O,
    ) -> Step<Self::Exit> {
        Step::Ignored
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
    fn __stop<O: Observer>(&mut self, ctx: &mut C, observer: O) {}

    /// Brings a replicated machine in line with its part of a replica. Returns whether it changed.
    #[doc(hidden)]
    #[inline]
    fn __follow<O: Observer>(&mut self, ctx: &mut C, levels: Levels<'_>, observer: O) -> bool {
        false
    }
}
