//! What generated code reports as it runs.

use super::Relay;
use crate::Reason;
use core::time::Duration;

/// Why a machine changed state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trigger {
    /// The rule with this index, in written order.
    Rule(u32),
    /// The jump with this index, in written order.
    Jump(u32),
    Switch,
    Stop,
    Replica,
}

/// A handle on one item of a running tree. Nodes go by their index in declaration order.
pub trait Observer: Copy {
    /// The handle on the item that is nested in `node`.
    fn inside(self, node: u16) -> Self;

    /// Comes before the state's `on_enter`.
    fn enter(self, node: u16);

    /// Comes after the state's `on_exit`, so after the exits of what is nested in it.
    fn exit(self, node: u16, reason: Reason);

    /// The wire statement with this index fires. Comes before its block and its targets.
    fn wire(self, index: u32);

    /// Comes after the source's exit and before the target's enter. Either end may be a choice.
    fn transition(self, from: Option<u16>, to: Option<u16>, trigger: Trigger);

    /// The state is active, in answer to a request for all that is.
    fn active(self, node: u16);

    /// A message to this pool was ignored, because the pool is full.
    fn pool_full(self, node: u16);

    /// This item's call or slice returns with steps still to take, having taken the most that it may.
    fn step_limit(self);

    /// The outermost `advance` is about to pass this much of its time.
    fn slice(self, dt: Duration);

    /// This handle, in the form that a trait object takes.
    #[inline(always)]
    fn relay(&self) -> Relay<'_> {
        Relay::default()
    }

    /// A transition by a rule, from one node to another.
    #[inline]
    fn ruled(self, from: u16, to: u16, rule: u32) {
        self.transition(Some(from), Some(to), Trigger::Rule(rule));
    }

    /// The same, with the exit of a source that has no hooks.
    #[inline]
    fn left(self, from: u16, to: u16, rule: u32) {
        self.exit(from, Reason::Interrupted);
        self.ruled(from, to, rule);
    }

    /// The same, with the entry of a target that has none either.
    #[inline]
    fn moved(self, from: u16, to: u16, rule: u32) {
        self.left(from, to, rule);
        self.enter(to);
    }
}

/// Observes nothing, and compiles to nothing.
impl Observer for () {
    #[inline(always)]
    fn inside(self, _: u16) {}

    #[inline(always)]
    fn enter(self, _: u16) {}

    #[inline(always)]
    fn exit(self, _: u16, _: Reason) {}

    #[inline(always)]
    fn wire(self, _: u32) {}

    #[inline(always)]
    fn transition(self, _: Option<u16>, _: Option<u16>, _: Trigger) {}

    #[inline(always)]
    fn active(self, _: u16) {}

    #[inline(always)]
    fn pool_full(self, _: u16) {}

    #[inline(always)]
    fn step_limit(self) {}

    #[inline(always)]
    fn slice(self, _: Duration) {}

    #[inline(always)]
    fn ruled(self, _: u16, _: u16, _: u32) {}

    #[inline(always)]
    fn left(self, _: u16, _: u16, _: u32) {}

    #[inline(always)]
    fn moved(self, _: u16, _: u16, _: u32) {}
}
