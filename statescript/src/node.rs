//! A state's handle on its own node, and the outbox behind it.

use crate::engine::{Bits, Timed};
use crate::time::Dt;
use crate::{Ports, State};
use core::fmt;
use core::time::Duration;

/// What a hook can ask of its own node.
///
/// Requests are delivered after the hook returns: first closes, then events, then opens, each in
/// port order. In a machine these ports lead nowhere.
pub struct ThisNode<S: State> {
    pub(crate) step: Dt,
    clock: S::Clock,
    pub(crate) closes: <S::Subgraph as Ports>::Set,
    pub(crate) events: <S::Event as Ports>::Counts,
    pub(crate) opens: <S::Subgraph as Ports>::Set,
}

impl<S: State> ThisNode<S> {
    #[inline(always)]
    pub(crate) fn new(step: Dt, clock: S::Clock) -> Self {
        Self {
            step,
            clock,
            closes: Bits::EMPTY,
            events: S::Event::NO_COUNTS,
            opens: Bits::EMPTY,
        }
    }

    /// The step of this update, and zero outside an update.
    #[inline]
    #[must_use]
    pub fn dt(&self) -> Duration {
        self.step.duration
    }

    /// The time since the state was entered, this update's step included. Needs `#[state(timed)]`.
    #[inline]
    #[must_use]
    pub fn time_in_state(&self) -> Duration
    where
        S::Clock: Timed,
    {
        self.clock.elapsed()
    }

    /// Fires an event port.
    #[inline]
    pub fn emit(&mut self, event: S::Event) {
        self.emit_times(event, 1);
    }

    /// Fires an event port `times` times. The count for one hook saturates.
    #[inline]
    pub fn emit_times(&mut self, event: S::Event, times: u32) {
        if let Some(count) = self.events.as_mut().get_mut(event.__index()) {
            *count = count.saturating_add(times);
        }
    }

    /// Opens a subgraph port, unless it is open. After `close` in the same hook, it restarts it.
    #[inline]
    pub fn open(&mut self, subgraph: S::Subgraph) {
        self.opens.insert(subgraph.__index());
    }

    /// Closes a subgraph port, which ends what was started through it, unless it is closed.
    #[inline]
    pub fn close(&mut self, subgraph: S::Subgraph) {
        let port = subgraph.__index();
        self.opens.remove(port);
        self.closes.insert(port);
    }
}

impl<S: State> fmt::Debug for ThisNode<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ThisNode")
            .field("dt", &self.dt())
            .finish_non_exhaustive()
    }
}
