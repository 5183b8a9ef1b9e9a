//! What a replicated machine counts as it runs.

use crate::time::Nanos;
use crate::{Reason, State};

/// It outlives `reset`, so that a client never takes a restarted server for an old one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ledger {
    /// This level's share of the sequence number, which is the sum along the active path. So a
    /// nested machine can count a change without knowing what it is nested in.
    pub(super) changes: u32,
    pub(super) activation: u32,
    pub(super) resets: u8,
    pub(super) last_exit: Reason,
    pub(super) follows: bool,
    /// The time in the newest replica applied. A follower's own clock runs on from there.
    pub(super) applied_time: Nanos,
}

impl Ledger {
    pub const NEW: Self = Self {
        changes: 0,
        activation: 0,
        resets: 0,
        last_exit: Reason::Interrupted,
        follows: false,
        applied_time: Nanos::ZERO,
    };

    #[inline]
    #[must_use]
    pub const fn follows(&self) -> bool {
        self.follows
    }

    #[inline]
    pub const fn stop_following(&mut self) {
        self.follows = false;
        self.applied_time = Nanos::ZERO;
    }

    /// Whether the replica that is being applied will say which state `value` starts in.
    #[inline]
    #[must_use]
    pub const fn leaves_to_replica<S: State>(&self, _value: &S) -> bool {
        self.follows && S::SHAPE.is_some()
    }

    #[inline]
    pub const fn count_change(&mut self) {
        self.changes = self.changes.wrapping_add(1);
    }

    #[inline]
    pub const fn count_entry(&mut self) {
        self.activation = self.activation.wrapping_add(1);
        self.count_change();
    }

    #[inline]
    pub const fn count_exit(&mut self, reason: Reason) {
        self.last_exit = reason;
        self.count_change();
    }

    #[inline]
    pub const fn count_reset(&mut self) {
        self.resets = self.resets.wrapping_add(1);
        self.count_change();
    }

    /// Keeps the sum as it is when `value` joins the path, perhaps with a count from before.
    #[inline]
    pub fn attach(&mut self, value: &impl State) {
        self.changes = self.changes.wrapping_sub(sequence(value));
    }

    /// Keeps the sum as it is when `value` leaves the path.
    #[inline]
    pub fn detach(&mut self, value: &impl State) {
        self.changes = self.changes.wrapping_add(sequence(value));
    }
}

/// The sequence number of a replicated machine, and zero for any other state.
#[inline]
pub(super) fn sequence(value: &impl State) -> u32 {
    let mut sum = 0_u32;
    value.__visit_levels(&mut |_, ledger| sum = sum.wrapping_add(ledger.changes));
    sum
}
