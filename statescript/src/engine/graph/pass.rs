//! What a graph remembers for the length of one call.

use crate::engine::Bits;
use crate::time::Dt;

/// One call on a graph, whose stored states are `N` and whose exit is `E`.
///
/// The sets `B` hold states by their rank in the update order.
pub struct Pass<'a, N, B, E, O> {
    pub nodes: &'a mut N,
    pub observer: O,
    /// Active when the call began, and not deactivated since.
    pub standing: B,
    /// Standing, and yet to have its visit.
    pub unvisited: B,
    /// By their place among the states in declaration order.
    pub waiting_aborts: B,
    pub waiting_halt: Option<E>,
    pub stopping: bool,
    /// Whether this is a slice of `advance`.
    pub exact: bool,
    /// The step that the countdown has taken, and that an unvisited lazy state has yet to get.
    pub owed: u64,
}

impl<'a, N, B: Bits, E, O> Pass<'a, N, B, E, O> {
    #[inline]
    pub fn new(active: B, nodes: &'a mut N, exact: bool, observer: O) -> Self {
        Self {
            nodes,
            observer,
            standing: active,
            unvisited: active,
            waiting_aborts: B::EMPTY,
            waiting_halt: None,
            stopping: false,
            exact,
            owed: 0,
        }
    }

    /// Takes over an update at the state `rank`, up to which nothing has happened in it.
    #[inline]
    pub fn take_over(&mut self, rank: usize, dt: Dt) {
        self.unvisited.remove_through(rank);
        self.owed = dt.nanos;
    }

    #[inline]
    pub fn deactivated(&mut self, rank: usize) {
        self.standing.remove(rank);
        self.unvisited.remove(rank);
    }

    #[inline]
    pub fn defer_abort(&mut self, state: usize) {
        if !self.stopping {
            self.waiting_aborts.insert(state);
        }
    }

    /// The first halt's value wins.
    #[inline]
    pub fn takes_halt(&self) -> bool {
        !self.stopping && self.waiting_halt.is_none()
    }

    #[inline]
    pub fn is_unsettled(&self) -> bool {
        !self.waiting_aborts.is_empty() || self.waiting_halt.is_some()
    }

    /// After the visit of an `owner` that gave its last call to the states `called`: if it has not
    /// finished after all, they are to be visited again, with the time that this returns.
    #[inline]
    pub fn rest_of_step(&mut self, owner: usize, called: &B, dt: Dt, given: Dt) -> Option<Dt> {
        (self.standing.has(owner) && dt.duration > given.duration).then(|| {
            self.unvisited = self.unvisited.union(&called.intersection(&self.standing));
            Dt::of(dt.duration - given.duration)
        })
    }
}
