//! What a graph remembers for the length of one call.

use super::address::Address;
use super::nodes::{Lag, Nodes};
use crate::engine::{Bits, Observer};

/// One call on a graph whose storage is `S`.
///
/// What generated code calls takes `&mut self`, which no trait of a user's can then stand in for.
pub struct Pass<'a, S: Nodes, O> {
    pub nodes: &'a mut S,
    pub(super) observer: O,
    /// Active when the call began, and not deactivated since.
    pub(super) standing: S::Set,
    /// Standing, and yet to have its visit.
    pub(super) unvisited: S::Set,
    pub(super) waiting_aborts: S::Set,
    pub(super) waiting_halt: Option<S::Exit>,
    pub(super) stopping: bool,
    /// Whether this is a slice of `advance`.
    pub(super) exact: bool,
    /// Whether a state has taken the input of this `send`.
    pub(super) handled: bool,
    /// The step that the countdown has taken, and that an unvisited lazy state has yet to get.
    pub(super) owed: u64,
}

impl<'a, S: Nodes, O: Observer> Pass<'a, S, O> {
    #[inline]
    pub fn new(nodes: &'a mut S, exact: bool, observer: O) -> Self {
        let active = *nodes.header().active;
        Self {
            nodes,
            observer,
            standing: active,
            unvisited: active,
            waiting_aborts: Bits::EMPTY,
            waiting_halt: None,
            stopping: false,
            exact,
            handled: false,
            owed: 0,
        }
    }

    #[inline]
    pub fn is_active(&mut self, rank: usize) -> bool {
        self.nodes.header().active.has(rank)
    }

    #[inline]
    pub fn first_active(&mut self) -> Option<usize> {
        let active = &*self.nodes.header().active;
        active.first_among(active)
    }

    /// Whether the state is one of those `among`, and is yet to have its turn.
    #[inline]
    pub fn awaits_turn(&mut self, rank: usize, among: &S::Set) -> bool {
        self.unvisited.has(rank) && among.has(rank)
    }

    /// The first of the states `among` that is yet to have its turn. From now on it is not.
    #[inline]
    pub fn next_turn(&mut self, among: &S::Set) -> Option<usize> {
        let rank = self.unvisited.first_among(among)?;
        self.unvisited.remove(rank);
        Some(rank)
    }

    #[inline]
    pub fn report_wire(&mut self, index: u32) {
        self.observer.wire(index);
    }

    /// Keeps the input of this `send` from the levels above.
    #[inline]
    pub fn take_input(&mut self) {
        self.handled = true;
    }

    #[inline]
    pub fn defer_abort(&mut self, rank: usize) {
        if self.is_active(rank) && !self.stopping {
            self.waiting_aborts.insert(rank);
        }
    }

    #[inline]
    pub fn take_abort(&mut self, rank: usize) -> bool {
        self.waiting_aborts.take(rank)
    }

    /// The first halt's value wins, so that of a later one is not worked out.
    #[inline]
    pub fn takes_halt(&mut self) -> bool {
        !self.stopping && self.waiting_halt.is_none()
    }

    #[inline]
    pub fn defer_halt(&mut self, exit: S::Exit) {
        self.waiting_halt = Some(exit);
    }

    /// Gives the observer for what is nested in the state.
    #[inline]
    pub(super) fn begin_activation(&mut self, rank: usize, index: u16) -> O {
        self.nodes.header().active.insert(rank);
        self.observer.enter(index);
        self.observer.inside(index)
    }

    #[inline]
    pub(super) fn end_activation<N: Address>(&mut self, node: N) {
        let rank = node.rank();
        self.nodes.header().active.remove(rank);
        self.standing.remove(rank);
        self.unvisited.remove(rank);
        if N::HAS_DEFERRED_ABORT {
            self.waiting_aborts.remove(rank);
        }
    }

    /// Notes that the state has had its turn. A lazy one sits it out while the countdown runs.
    #[inline]
    pub(super) fn takes_turn(&mut self, rank: usize, is_lazy: bool) -> bool {
        self.unvisited.remove(rank);
        !is_lazy || !self.nodes.header().countdown.is_counting()
    }

    /// Stops the countdown, so that the lazy states can be started, read or changed. The end of the
    /// pass sets it again.
    #[inline]
    pub fn catch_up(&mut self) {
        if self.nodes.header().countdown.is_counting() {
            Self::make_up_lag(self.nodes, &self.unvisited, self.owed);
            // Stopping it here lets the optimiser drop each later test.
            self.nodes.header().countdown.set(0);
        }
    }

    #[inline(never)]
    fn make_up_lag(nodes: &mut S, unvisited: &S::Set, owed: u64) {
        let nanos = nodes.header().countdown.lag();
        nodes.catch_up(&Lag {
            nanos,
            unvisited,
            owed,
        });
    }
}
