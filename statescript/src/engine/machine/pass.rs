//! What a machine notes during one update or input, beyond its `Step`.

use crate::time::Nanos;
use core::time::Duration;

/// Depths count from the machine, which is 0. Its own states are at 1.
pub struct Pass {
    /// The depth of the outermost scope of a transition, in the region that is being visited.
    scope: u16,
    pub has_moved: bool,
    /// A settling pass runs no update hooks.
    pub is_settling: bool,
    /// Whether the slice of `advance` went to the states that were left.
    pub is_spent: bool,
    /// Whether the input on offer went to anything but a `defer` rule.
    pub is_handled: bool,
    pub can_hold: bool,
    /// The limit of the first `defer` rule that took the input.
    deferred: Option<Option<Nanos>>,
    /// The first node of the regions that have not had this slice of `advance` yet, and the slice.
    owed: (u16, Duration),
    /// The first leaves of this transition, by their index among the states.
    left: Option<u16>,
    entered: Option<u16>,
}

impl Pass {
    #[inline]
    #[must_use]
    pub const fn new() -> Self {
        Self {
            scope: u16::MAX,
            has_moved: false,
            is_settling: false,
            is_spent: false,
            is_handled: false,
            can_hold: false,
            deferred: None,
            owed: (0, Duration::ZERO),
            left: None,
            entered: None,
        }
    }

    #[inline]
    pub fn note_scope(&mut self, depth: u16) {
        self.scope = self.scope.min(depth);
    }

    /// Whether the state at `depth` that is being visited was left, even if it is back.
    #[inline]
    pub fn has_left(&mut self, depth: u16) -> bool {
        self.scope < depth
    }

    /// What one region did says nothing of the next.
    #[inline]
    pub fn next_region(&mut self) {
        self.scope = u16::MAX;
        self.is_spent = false;
    }

    #[inline]
    pub fn owe(&mut self, first_node: u16, dt: Duration) {
        self.owed = (first_node, dt);
    }

    /// The time that a state misses if it is left now.
    #[inline]
    pub fn owed_to(&mut self, node: u16) -> Option<Duration> {
        let (first_node, dt) = self.owed;
        (node >= first_node && !dt.is_zero()).then_some(dt)
    }

    /// The time for the update hooks of the active state at `depth`, which may be new.
    #[inline]
    pub fn time_for(&mut self, depth: u16, dt: Duration) -> Duration {
        if self.is_spent && self.has_left(depth) {
            Duration::ZERO
        } else {
            dt
        }
    }

    /// Returns whether there is room for the input.
    #[inline]
    pub fn defer(&mut self, limit: Option<u64>) -> bool {
        if self.can_hold {
            self.deferred.get_or_insert(limit.map(Nanos));
        }
        self.can_hold
    }

    /// The limit to hold the input with, if it is to be held.
    #[inline]
    pub(super) fn deferred(&self) -> Option<Option<Nanos>> {
        self.deferred.filter(|_| !self.is_handled)
    }

    #[inline]
    pub fn note_left(&mut self, leaf: u16) {
        self.left.get_or_insert(leaf);
    }

    #[inline]
    pub fn note_entered(&mut self, leaf: u16) {
        self.entered.get_or_insert(leaf);
    }

    /// What `on_change` gets for the transition that has just ended.
    #[inline]
    pub fn take_change<S: Copy>(&mut self, states: &[S]) -> (Option<S>, Option<S>) {
        let state = |leaf: Option<u16>| states.get(usize::from(leaf?)).copied();
        (state(self.left.take()), state(self.entered.take()))
    }
}

impl Default for Pass {
    #[inline]
    fn default() -> Self {
        Self::new()
    }
}
