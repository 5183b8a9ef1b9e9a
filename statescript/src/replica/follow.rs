//! Takes a replica of a machine, and brings a machine in line with one.

use super::ledger::{Ledger, sequence};
use super::level::{Level, Levels};
use super::shape::Shape;
use super::{Replica, ReplicaError};
use crate::engine::{Machine, Observer, Phase};
use crate::time::Nanos;
use crate::trace::Call;
use crate::{Behavior, Reason, Status, Traced};
use core::cmp::Ordering;

/// A machine with `#[graph(replicated)]`, whatever its context.
pub trait Replicated: Machine {
    const OWN_SHAPE: &'static Shape;

    fn __ledger(&self) -> &Ledger;

    fn __ledger_mut(&mut self) -> &mut Ledger;

    /// The current state's index in the state enum.
    fn __state_index(&self) -> Option<u16>;

    /// The time in state, if the machine is timed.
    fn __time(&self) -> Option<Nanos>;

    fn __set_time(&mut self, time: Nanos);

    /// Pauses, resumes or halts it, even though it follows. To halt, it must have no state.
    fn __set_status(&mut self, status: Status);

    fn __visit_nested<V: FnMut(Level, &Ledger)>(&self, visit: &mut V);
}

/// The steps of a transition that a replica dictates.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a replicated machine with the context `{C}`",
    note = "add `#[graph(replicated)]` to the machine"
)]
pub trait Follow<C: ?Sized>: Replicated + Behavior<C> {
    /// Leaves the current state, if any, and enters `to`. A nested replicated machine is not started.
    fn __move<O: Observer>(&mut self, ctx: &mut C, reason: Reason, to: Option<u16>, observer: O);

    /// Passes the levels on to the current state, and returns whether that changed anything.
    fn __follow_nested<O: Observer>(&mut self, ctx: &mut C, levels: Levels, observer: O) -> bool;

    /// Runs `on_change`.
    fn __announce(&mut self, ctx: &mut C, from: Option<Self::Id>);
}

#[inline]
fn own_level<M: Replicated>(machine: &M) -> Level {
    let (ledger, state) = (machine.__ledger(), machine.__state_index());
    Level {
        status: machine.__phase().status(),
        state,
        activation: ledger.activation,
        last_exit: ledger.last_exit,
        time: state.and(machine.__time()),
        has_nested: state.is_some_and(|state| M::OWN_SHAPE.nested(state).is_some()),
    }
}

/// Reports each replicated machine of the active path, outermost first.
#[inline]
pub fn visit_levels(machine: &impl Replicated, visit: &mut impl FnMut(Level, &Ledger)) {
    visit(own_level(machine), machine.__ledger());
    machine.__visit_nested(visit);
}

pub fn replica<M: Replicated>(machine: &M) -> Replica {
    let resets = machine.__ledger().resets;
    let mut replica = Replica::header(M::OWN_SHAPE.fingerprint, sequence(machine), resets);
    visit_levels(machine, &mut |level, _| level.write(&mut replica));
    replica
}

pub fn apply<M: Follow<C>, C: ?Sized>(
    machine: &mut M,
    ctx: &mut C,
    replica: &Replica,
    observer: impl Observer,
) -> Result<bool, ReplicaError> {
    M::OWN_SHAPE.check(replica)?;
    let ledger = *machine.__ledger();
    if ledger.follows && !is_newer(replica, machine) {
        return Ok(false);
    }
    let was_reset = ledger.follows && ledger.resets != replica.resets();
    let changed = follow(machine, ctx, replica.levels(), was_reset, observer);
    let ledger = machine.__ledger_mut();
    ledger.changes = replica.sequence();
    ledger.resets = replica.resets();
    Ok(changed)
}

/// Whether `replica` was taken after the newest one that `follower` has applied.
fn is_newer(replica: &Replica, follower: &impl Replicated) -> bool {
    let ahead = replica.sequence().wrapping_sub(sequence(follower));
    match ahead.cast_signed().cmp(&0) {
        Ordering::Less => false,
        Ordering::Greater => true,
        Ordering::Equal => {
            let (mut levels, mut is_later) = (replica.levels(), false);
            visit_levels(follower, &mut |_, ledger| {
                let time = levels.next().and_then(|level| level.time);
                is_later |= time.is_some_and(|time| time.0 > ledger.applied_time.0);
            });
            is_later
        }
    }
}

/// Brings `machine` in line with the first of `levels`, and what is nested in it with the rest.
/// Returns whether that changed anything.
pub fn follow<M: Follow<C>, C: ?Sized>(
    machine: &mut M,
    ctx: &mut C,
    mut levels: Levels,
    was_reset: bool,
    observer: impl Observer,
) -> bool {
    let Some(target) = levels.next() else {
        return false;
    };
    let before = own_level(machine);
    let reason = exit_reason(&before, &target);
    machine.__ledger_mut().follows = true;
    machine.__set_status(Status::Running);

    let resets = was_reset || (target.status == Status::Ready && machine.__phase() != Phase::Ready);
    if resets {
        if let from @ Some(_) = machine.__current() {
            machine.__move(ctx, reason, None, observer);
            machine.__announce(ctx, from);
        }
        machine.__rewind();
    }

    let from = machine.__current();
    let moves = machine.__state_index() != target.state
        || (from.is_some() && before.activation != target.activation);
    if moves {
        machine.__move(ctx, reason, target.state, observer);
    }
    let nested_changed = machine.__follow_nested(ctx, levels, observer);
    if moves {
        machine.__announce(ctx, from);
    }

    let applied_time = target.time.unwrap_or(Nanos::ZERO);
    machine.__set_time(applied_time);
    machine.__set_status(target.status);
    *machine.__ledger_mut() = Ledger {
        activation: target.activation,
        last_exit: target.last_exit,
        follows: true,
        applied_time,
        ..Ledger::NEW
    };
    resets
        || moves
        || nested_changed
        || (before.status, before.time) != (target.status, target.time)
}

/// Why the server left the follower's state, which a replica tells only if it was the last one left.
fn exit_reason(follower: &Level, server: &Level) -> Reason {
    let entered_since = server.activation.wrapping_sub(follower.activation);
    if entered_since == u32::from(server.state.is_some()) {
        server.last_exit
    } else {
        Reason::Interrupted
    }
}

impl<M: Machine> Traced<'_, M> {
    /// Brings a replicated machine in line with `replica`, and returns whether that changed anything.
    ///
    /// # Errors
    ///
    /// If the replica does not fit the machine's definition. Nothing is changed then.
    pub fn apply<C: ?Sized>(&mut self, ctx: &mut C, replica: &Replica) -> Result<bool, ReplicaError>
    where
        M: Follow<C>,
    {
        self.call(Call::Apply, |machine, watching| {
            apply(machine, ctx, replica, watching)
        })
    }
}
