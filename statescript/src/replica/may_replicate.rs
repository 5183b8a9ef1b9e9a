//! What a replicated machine asks of each state that it holds.

use super::ledger::Ledger;
use super::level::Level;
use super::shape::Shape;

/// Any state but a replicated machine takes the defaults.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a state",
    label = "used as a state here",
    note = "add `#[derive(State)]` to `{Self}`, and give it a `Behavior`"
)]
pub trait MayReplicate {
    /// The sets of states that it can be in, if it is a replicated machine.
    #[doc(hidden)]
    const SHAPE: Option<&'static Shape> = None;

    /// Reports a replicated machine, and those that are active in it.
    #[doc(hidden)]
    #[inline]
    fn __visit_levels<V: FnMut(Level, &Ledger)>(&self, _visit: &mut V) {}
}
