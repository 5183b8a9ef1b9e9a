//! What the runtime asks of the struct that a graph stores its states in.

use super::countdown::Countdown;
use super::phase::StoredPhase;
use crate::engine::{Bits, Phase};

/// The storage of one graph. A state's *rank* is its place in the order of visits, and its index
/// in every set.
#[allow(unused_variables)]
pub trait Nodes {
    type Phase: StoredPhase;
    type Set: Bits;
    type Exit;

    /// Whether some wire halts, and whether some wire's abort is deferred.
    const HALTS: bool = false;
    const DEFERS: bool = false;
    const SETTLES: bool = Self::HALTS || Self::DEFERS;

    /// The phase that it is left in when it finishes by itself.
    const FINISHED: Phase = Phase::Halted;

    /// Each state's index among the nodes, by rank. Only states that share their code need it.
    const INDICES: &'static [u16] = &[];

    fn header(&mut self) -> Header<'_, Self::Phase, Self::Set>;

    /// Forgets which wires have started their targets, and which have arrived at joins.
    #[inline]
    fn forget_wires(&mut self) {}

    /// Brings each active lazy state up to date.
    #[inline]
    fn catch_up(&mut self, lag: &Lag<'_, Self::Set>) {}

    /// The same between two calls. With few rooms, it is quicker not to ask which are in use.
    #[inline]
    fn catch_up_all(&mut self, lag: u64) {
        self.catch_up_active(lag);
    }

    #[inline]
    fn catch_up_active(&mut self, lag: u64) {
        self.catch_up(&Lag {
            nanos: lag,
            unvisited: &Bits::EMPTY,
            owed: 0,
        });
    }

    /// Lowers `due` to the nanoseconds until the first of the active lazy states is due.
    #[inline]
    fn lower_due(&self, due: &mut u64) {}

    /// From now on, no instance of a pool is new.
    #[inline]
    fn end_pass(&mut self) {}
}

/// The fields that every graph has. They are stored apart, so that they pack with its states.
pub struct Header<'a, P, B> {
    pub phase: &'a mut P,
    pub active: &'a mut B,
    pub countdown: &'a mut Countdown,
}

/// How far the lazy states are behind the countdown.
pub struct Lag<'a, B> {
    pub(super) nanos: u64,
    /// These have yet to get the step that is `owed`, which their visit will give them.
    pub(super) unvisited: &'a B,
    pub(super) owed: u64,
}

impl<B: Bits> Lag<'_, B> {
    #[inline(always)]
    #[must_use]
    pub fn of(&self, rank: usize) -> u64 {
        if self.unvisited.has(rank) {
            self.nanos - self.owed
        } else {
            self.nanos
        }
    }
}

/// Leaves a graph with nothing active in this phase.
#[inline]
pub(super) fn halt(nodes: &mut impl Nodes, phase: Phase) {
    let header = nodes.header();
    *header.phase = StoredPhase::of(phase);
    header.countdown.set(0);
    nodes.forget_wires();
}

/// Stops the countdown between two calls, and brings the lazy states up to date.
#[inline]
pub fn catch_up_all(nodes: &mut impl Nodes) {
    let lag = nodes.header().countdown.stop();
    nodes.catch_up_all(lag);
}
