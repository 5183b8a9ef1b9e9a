//! What a replicated machine counts as it runs.

use crate::Reason;
use crate::time::Nanos;

/// It outlives `reset`, so that a client never takes a restarted server for an old one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ledger {
    /// This level's share of the sequence number, which is the sum over the active machines. So
    /// a nested machine can count a change without knowing what it is nested in.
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

    /// Only the part that a block has a use for. Its changes count as its machine's.
    #[cfg(feature = "serde")]
    pub(crate) const fn of_block(self) -> Self {
        Self {
            activation: self.activation,
            last_exit: self.last_exit,
            applied_time: self.applied_time,
            ..Self::NEW
        }
    }
}

/// A machine's own ledger, and then one for each of its blocks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ledgers<const N: usize>(pub [Ledger; N]);

impl<const N: usize> Ledgers<N> {
    pub const NEW: Self = Self([Ledger::NEW; N]);

    #[inline]
    #[must_use]
    pub const fn follows(&self) -> bool {
        self.0[0].follows
    }

    #[inline]
    pub const fn stop_following(&mut self) {
        self.0[0].follows = false;
        self.0[0].applied_time = Nanos::ZERO;
    }

    #[inline]
    pub const fn count_change(&mut self) {
        self.0[0].changes = self.0[0].changes.wrapping_add(1);
    }

    /// A child of the machine or block with the ledger `parent` has been entered.
    #[inline]
    pub const fn count_entry(&mut self, parent: usize) {
        self.0[parent].activation = self.0[parent].activation.wrapping_add(1);
        self.count_change();
    }

    #[inline]
    pub const fn count_exit(&mut self, parent: usize, reason: Reason) {
        self.0[parent].last_exit = reason;
        self.count_change();
    }

    /// A block counts anew in each activation, as a nested machine would.
    #[inline]
    pub const fn forget(&mut self, block: usize) {
        self.0[block] = Ledger::NEW;
    }

    #[inline]
    pub const fn count_reset(&mut self) {
        self.0[0].resets = self.0[0].resets.wrapping_add(1);
        self.count_change();
    }
}
