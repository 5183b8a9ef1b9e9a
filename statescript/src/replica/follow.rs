//! Brings a machine in line with a replica.

use super::error::ReplicaError;
use super::ledger::Ledger;
use super::level::{Level, Levels};
use super::packet::Replica;
use super::report::{Replicated, ledger_index, level_of, sequence, visit_levels};
use crate::engine::{Machine, Observer, Phase};
use crate::time::Nanos;
use crate::trace::Call;
use crate::{Behavior, Reason, Status, Traced};
use core::cmp::Ordering;

/// The steps of a transition that a replica dictates.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a replicated machine with the context `{C}`",
    note = "add `#[graph(replicated)]` to the machine"
)]
pub trait Follow<C: ?Sized>: Replicated + Behavior<C> {
    /// Leaves whatever is active inside `block`, on the way to the state `to`.
    fn __leave<O: Observer>(
        &mut self,
        ctx: &mut C,
        block: Option<u16>,
        reason: Reason,
        to: Option<u16>,
        observer: O,
    );

    /// Enters one state, and nothing inside it if that is a block or a replicated machine.
    fn __enter<O: Observer>(&mut self, ctx: &mut C, state: u16, observer: O);

    /// Passes the levels on to an active state, and returns whether that changed anything.
    fn __follow_nested<O: Observer>(
        &mut self,
        ctx: &mut C,
        state: u16,
        levels: Levels,
        observer: O,
    ) -> bool;

    /// Runs `on_change`.
    fn __announce(&mut self, _: &mut C, _: Option<u16>, _: Option<u16>) {}

    /// Drops the inputs that it holds, and all else that waits for its own rules.
    fn __yield(&mut self) {}
}

pub fn apply<M: Follow<C>, C: ?Sized>(
    machine: &mut M,
    ctx: &mut C,
    replica: &Replica,
    observer: impl Observer,
) -> Result<bool, ReplicaError> {
    M::OWN_SHAPE.check(replica)?;
    let ledger = machine.__ledgers()[0];
    if ledger.follows && !is_newer(replica, machine) {
        return Ok(false);
    }
    let was_reset = ledger.follows && ledger.resets != replica.resets();
    let changed = follow(machine, ctx, replica.levels(), was_reset, observer);
    let ledger = &mut machine.__ledgers_mut()[0];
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

/// Brings `machine` in line with the first of `levels`, and what is inside it with the rest.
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
    let before = level_of(machine, None);
    machine.__ledgers_mut()[0].follows = true;
    machine.__set_status(Status::Running);
    machine.__yield();

    let resets = was_reset || (target.status == Status::Ready && machine.__phase() != Phase::Ready);
    if resets {
        if let Some(state) = before.state {
            let leaf = first_leaf(machine, state);
            let reason = exit_reason(&before, &target);
            machine.__leave(ctx, None, reason, None, observer);
            machine.__announce(ctx, Some(leaf), None);
        }
        machine.__rewind();
    }

    let mut follower = Follower {
        machine,
        ctx,
        levels,
        observer,
        has_changed: resets || before.status != target.status,
    };
    follower.follow_level(None, target, false);
    let has_changed = follower.has_changed;
    machine.__set_status(target.status);
    has_changed
}

/// A machine that is part of the way through its levels of a replica.
struct Follower<'a, M, C: ?Sized, O> {
    machine: &'a mut M,
    ctx: &'a mut C,
    /// Those that are still to come.
    levels: Levels<'a>,
    observer: O,
    has_changed: bool,
}

impl<M: Follow<C>, C: ?Sized, O: Observer> Follower<'_, M, C, O> {
    /// `is_new` says that `block` has just been entered, by a move that began further out.
    fn follow_level(&mut self, block: Option<u16>, target: Level, is_new: bool) {
        let before = level_of(self.machine, block);
        let moves = !is_new
            && (before.state != target.state
                || (before.state.is_some() && before.activation != target.activation));
        let left = before.state.map(|state| first_leaf(self.machine, state));
        if moves {
            let reason = exit_reason(&before, &target);
            (self.machine).__leave(self.ctx, block, reason, target.state, self.observer);
        }
        if let Some(state) = target.state {
            if moves || is_new {
                self.machine.__enter(self.ctx, state, self.observer);
            }
            self.follow_inside(state, target.time, moves || is_new);
        }
        if moves {
            let entered = target.state.map(|state| first_leaf(self.machine, state));
            self.machine.__announce(self.ctx, left, entered);
        }
        self.has_changed |= moves || before.time != target.time;
        self.machine.__ledgers_mut()[ledger_index::<M>(block)] = Ledger {
            activation: target.activation,
            last_exit: target.last_exit,
            follows: block.is_none(),
            applied_time: target.time.unwrap_or(Nanos::ZERO),
            ..Ledger::NEW
        };
    }

    /// A region has no level, since it is entered with its parallel block and shares its `time`.
    fn follow_inside(&mut self, state: u16, time: Option<Nanos>, is_new: bool) {
        let shape = M::OWN_SHAPE;
        match (shape.blocks.block(state), shape.nested(state)) {
            (Some(block), _) if block.is_parallel => {
                for region in shape.blocks.children(block) {
                    if is_new {
                        self.machine.__enter(self.ctx, region, self.observer);
                    }
                    self.follow_inside(region, time, is_new);
                }
            }
            (Some(_), _) => {
                if let Some(target) = self.levels.next() {
                    self.follow_level(Some(state), target, is_new);
                }
            }
            (None, Some(nested)) => {
                let levels = self.levels.clone();
                self.has_changed |=
                    (self.machine).__follow_nested(self.ctx, state, levels, self.observer);
                nested.take(&mut self.levels);
            }
            (None, None) => {}
        }
        if let Some(time) = time {
            self.machine.__set_time(state, time);
        }
    }
}

/// The first leaf that is active in `state`, or else `state` itself.
fn first_leaf<M: Replicated>(machine: &M, mut state: u16) -> u16 {
    while let Some(block) = M::OWN_SHAPE.blocks.block(state) {
        let first_region = Some(state + 1).filter(|_| block.is_parallel);
        match first_region.or_else(|| machine.__child(Some(state))) {
            Some(child) => state = child,
            None => break,
        }
    }
    state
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
