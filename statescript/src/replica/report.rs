//! Takes a replica of a machine.

use super::ledger::{Ledger, Ledgers};
use super::level::Level;
use super::packet::Replica;
use super::shape::Shape;
use crate::engine::Machine;
use crate::time::Nanos;
use crate::{State, Status};

/// A machine with `#[graph(replicated)]`, whatever its context.
///
/// States go by their index in its state enum. A `block` of `None` is the machine's top level.
pub trait Replicated: Machine {
    const OWN_SHAPE: &'static Shape;

    /// The machine's own, and then one for each of its blocks.
    fn __ledgers(&self) -> &[Ledger];

    fn __ledgers_mut(&mut self) -> &mut [Ledger];

    /// The active state directly inside a block that is not parallel.
    fn __child(&self, block: Option<u16>) -> Option<u16>;

    /// The time in an active state, if the machine is timed.
    fn __time(&self, _state: u16) -> Option<Nanos> {
        None
    }

    fn __set_time(&mut self, _state: u16, _time: Nanos) {}

    /// Pauses, resumes or halts it, even though it follows. To halt, it must have no state.
    fn __set_status(&mut self, status: Status);

    /// Reports the levels of an active state that is a replicated machine.
    fn __visit_nested<V: FnMut(Level, &Ledger)>(&self, state: u16, visit: &mut V);
}

/// Where the block's ledger is among the machine's.
#[inline]
pub(super) fn ledger_index<M: Replicated>(block: Option<u16>) -> usize {
    let position = block.and_then(|block| M::OWN_SHAPE.blocks.position(block));
    position.map_or(0, |position| position + 1)
}

#[inline]
pub(super) fn level_of<M: Replicated>(machine: &M, block: Option<u16>) -> Level {
    let ledger = &machine.__ledgers()[ledger_index::<M>(block)];
    let state = machine.__child(block);
    Level {
        status: machine.__phase().status(),
        state,
        activation: ledger.activation,
        last_exit: ledger.last_exit,
        time: state.and_then(|state| machine.__time(state)),
        has_next: false,
    }
}

/// Reports each level that is active, before those inside it.
#[inline]
pub fn visit_levels(machine: &impl Replicated, visit: &mut impl FnMut(Level, &Ledger)) {
    visit_level(machine, None, visit);
}

fn visit_level<M: Replicated>(
    machine: &M,
    block: Option<u16>,
    visit: &mut impl FnMut(Level, &Ledger),
) {
    let level = level_of(machine, block);
    visit(level, &machine.__ledgers()[ledger_index::<M>(block)]);
    if let Some(state) = level.state {
        visit_inside(machine, state, visit);
    }
}

fn visit_inside<M: Replicated>(machine: &M, state: u16, visit: &mut impl FnMut(Level, &Ledger)) {
    let blocks = M::OWN_SHAPE.blocks;
    match blocks.block(state) {
        None => machine.__visit_nested(state, visit),
        Some(block) if block.is_parallel => {
            for region in blocks.children(block) {
                visit_inside(machine, region, visit);
            }
        }
        Some(_) => visit_level(machine, Some(state), visit),
    }
}

pub fn replica<M: Replicated>(machine: &M) -> Replica {
    let resets = machine.__ledgers()[0].resets;
    let mut replica = Replica::header(M::OWN_SHAPE.fingerprint, sequence(machine), resets);
    let mut last = None;
    visit_levels(machine, &mut |level, _| replica.push(level, &mut last));
    replica
}

/// The sequence number of a replicated machine, and zero for any other state.
#[inline]
pub(super) fn sequence(value: &impl State) -> u32 {
    let mut sum = 0_u32;
    value.__visit_levels(&mut |_, ledger| sum = sum.wrapping_add(ledger.changes));
    sum
}

/// What they do about a state that may be a replicated machine.
impl<const N: usize> Ledgers<N> {
    /// Whether the replica that is being applied will say which state `value` starts in.
    #[inline]
    #[must_use]
    pub const fn leaves_to_replica<S: State>(&self, _value: &S) -> bool {
        self.follows() && S::SHAPE.is_some()
    }

    /// Keeps the sum as it is when `value` becomes active, perhaps with a count from before.
    #[inline]
    pub fn attach(&mut self, value: &impl State) {
        self.0[0].changes = self.0[0].changes.wrapping_sub(sequence(value));
    }

    /// Keeps the sum as it is when `value` is left.
    #[inline]
    pub fn detach(&mut self, value: &impl State) {
        self.0[0].changes = self.0[0].changes.wrapping_add(sequence(value));
    }
}
