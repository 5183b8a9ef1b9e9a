//! The hooks of a state.

use crate::engine::{Message, Nesting, Schedule};
use crate::time::Dt;
use crate::{ExitEvents, Reason, State, ThisNode, Wake};
use core::time::Duration;

/// What a [`State`] does in the context `C`. Every method has a default.
///
/// ```
/// use statescript::prelude::*;
///
/// #[derive(ExitEvents)]
/// enum ChargeExit {
///     Full,
/// }
///
/// #[derive(State)]
/// #[state(exits = ChargeExit)]
/// struct Charge {
///     rate: f32,
/// }
///
/// impl Behavior<f32> for Charge {
///     fn on_update(&mut self, level: &mut f32, node: &mut ThisNode<Self>) {
///         *level += self.rate * node.dt().as_secs_f32();
///     }
///
///     fn on_check(&mut self, level: &mut f32, _: &ThisNode<Self>) -> Option<ChargeExit> {
///         (*level >= 1.0).then_some(ChargeExit::Full)
///     }
/// }
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no `Behavior` for the context `{C}`",
    label = "used with `{C}` here",
    note = "add `impl Behavior<{C}> for {Self} {{}}` if it is a state of your own",
    note = "a nested graph or machine must declare the same context, or be generic over its context"
)]
#[allow(unused_variables)]
pub trait Behavior<C: ?Sized>: State + Nesting<C> {
    /// The state has become active.
    #[inline]
    fn on_enter(&mut self, ctx: &mut C, node: &mut ThisNode<Self>) {}

    /// Time has passed: [`ThisNode::dt`] says how much.
    #[inline]
    fn on_update(&mut self, ctx: &mut C, node: &mut ThisNode<Self>) {}

    /// An input was sent, of the type in `#[state(input = ..)]`. Returns whether it was handled.
    #[inline]
    fn on_input(
        &mut self,
        ctx: &mut C,
        input: &Self::Input<'_>,
        node: &mut ThisNode<Self>,
    ) -> bool {
        false
    }

    /// Returns the exit to finish with, if any. A state with exits must implement this.
    #[inline]
    fn on_check(&mut self, ctx: &mut C, node: &ThisNode<Self>) -> Option<Self::Exit> {
        const {
            if !Self::NESTED && !Self::Exit::NAMES.is_empty() {
                Message::new()
                    .text("the state ")
                    .code(Self::NAME)
                    .text(" has exits but no `on_check`, so it could never finish: add `fn on_check` to its `Behavior`")
                    .fail();
            }
        }
        None
    }

    /// The state has ended. This follows each `on_enter` exactly once, unless the item is dropped
    /// while it runs or a hook panics.
    #[inline]
    fn on_exit(&mut self, ctx: &mut C, reason: Reason) {}

    /// How long until the state finishes by time alone.
    ///
    /// `advance` cuts its step there, and the states that this one owns get their last call.
    #[inline]
    fn time_left(&self) -> Option<Duration> {
        None
    }

    /// How long the next update may be put off without this state missing anything.
    #[inline]
    fn next_wake(&self) -> Wake {
        Wake::EveryUpdate
    }

    /// `time_left`, if that is at most `dt`.
    #[doc(hidden)]
    #[inline]
    fn __ends_within(&self, dt: Dt) -> Option<Dt> {
        self.time_left()
            .filter(|left| *left <= dt.duration)
            .map(Dt::of)
    }

    /// Says when it needs an update. The context is there for `advance`, and not for `next_wake`.
    #[doc(hidden)]
    #[inline]
    fn __schedule(&self, ctx: Option<&C>, schedule: &mut Schedule) {
        schedule.wake(self.next_wake());
        if let Some(left) = self.time_left() {
            schedule.cut(left);
        }
    }
}
