//! The bridge to the `tracing` crate.

use super::{Firing, NodePath, Tracer, Transition};
use crate::Reason;
use core::fmt::Display;

const TARGET: &str = "statescript";

/// A [`Tracer`] that emits each event to the [`tracing`] crate, under the target `statescript`.
///
/// Transitions, enters and exits are `DEBUG`, and wires are `TRACE`.
#[derive(Clone, Copy, Debug)]
pub struct Logger<N> {
    instance: N,
}

impl<N: Display> Logger<N> {
    /// A logger whose events have this name, or entity id, as their `instance` field.
    pub const fn new(instance: N) -> Self {
        Self { instance }
    }
}

impl<N: Display> Tracer for Logger<N> {
    fn on_enter(&mut self, state: NodePath) {
        tracing::debug!(
            target: TARGET,
            instance = %self.instance,
            item = state.root().name(),
            %state,
            "enter"
        );
    }

    fn on_exit(&mut self, state: NodePath, reason: Reason) {
        tracing::debug!(
            target: TARGET,
            instance = %self.instance,
            item = state.root().name(),
            %state,
            ?reason,
            "exit"
        );
    }

    fn on_wire(&mut self, firing: Firing) {
        tracing::trace!(
            target: TARGET,
            instance = %self.instance,
            item = firing.level.root.name(),
            within = firing.within().map(tracing::field::display),
            wire = %firing.wire(),
            "wire"
        );
    }

    fn on_transition(&mut self, transition: Transition) {
        tracing::debug!(
            target: TARGET,
            instance = %self.instance,
            item = transition.level.root.name(),
            from = transition.from().map(tracing::field::display),
            to = transition.to().map(tracing::field::display),
            cause = %transition.cause(),
            "transition"
        );
    }
}
