//! The bridge to the `tracing` crate.

use super::{Event, Firing, NodePath, Tracer, Transition};
use crate::Reason;
use core::fmt::Display;

const TARGET: &str = "statescript";

/// A [`Tracer`] that emits each event to the [`tracing`] crate, under the target `statescript`.
///
/// Transitions, enters and exits are `DEBUG`, and wires are `TRACE`. A full pool and a call that
/// reaches its limit of steps are `WARN`.
///
/// It needs the `tracing` feature.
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

    fn on_event(&mut self, event: Event) {
        match event {
            Event::PoolFull(pool) => tracing::warn!(
                target: TARGET,
                instance = %self.instance,
                item = pool.root().name(),
                state = %pool,
                "pool full"
            ),
            Event::StepLimit(limit) => tracing::warn!(
                target: TARGET,
                instance = %self.instance,
                item = limit.level.root.name(),
                within = limit.within().map(tracing::field::display),
                "step limit"
            ),
            Event::Enter(_) | Event::Exit(..) | Event::Wire(_) | Event::Transition(_) => {}
        }
    }
}
