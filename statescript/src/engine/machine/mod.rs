//! The steps of a machine that do not depend on its rules.

pub(super) mod calls;
mod held_inputs;
pub mod in_machine;
mod pass;
mod simple;
mod streak;
mod tree;
mod typed_state;

pub use calls::SimpleCall;
pub use held_inputs::{HeldInput, HeldInputs, Holdable, check_room_to_hold, require_holdable};
pub use pass::Pass as MachinePass;
pub use simple::Simple;
pub use streak::Streak;
pub use tree::{ActiveStates, Branch, Listed};
pub use typed_state::{Held, Kept, NotHeld, TypedState};

use super::{Item, Observer, Phase, checked_tag};
use crate::{Behavior, Hooks, Step, SwitchError, Tag};

/// A generated machine, whatever its context. Its states go by their index in declaration order.
pub trait Machine: Item {
    /// Its state enum.
    type Id: Copy + PartialEq + 'static;
    type Jump;

    const STATES: &'static [Self::Id];

    /// The default is for a machine with no blocks.
    #[inline]
    fn __is_active(&self, state: u16) -> bool {
        matches!(self.__history(), Some(top) if top == state)
    }

    /// The default is for a machine with no jumps.
    #[inline]
    fn __jump_index(_jump: Self::Jump) -> u16 {
        0
    }
}

#[inline]
pub fn jump<M: Machine + Behavior<C>, C: ?Sized>(
    machine: &mut M,
    ctx: &mut C,
    jump: M::Jump,
    hooks: Hooks,
    observer: impl Observer,
) -> Step<M::Exit> {
    match machine.__phase() {
        Phase::Running if !machine.__follows() => {
            machine.__jump(ctx, M::__jump_index(jump), hooks, observer)
        }
        _ => Step::Ignored,
    }
}

#[inline]
pub fn switch<M: Machine + Behavior<C>, C: ?Sized>(
    machine: &mut M,
    ctx: &mut C,
    state: u16,
    observer: impl Observer,
) -> Result<(), SwitchError> {
    if machine.__follows() {
        return Err(SwitchError::Following);
    }
    if machine.__phase() != Phase::Running {
        return Err(SwitchError::NotRunning);
    }
    if !machine.__is_active(state) {
        if machine.__needs_arguments(state) {
            return Err(SwitchError::NeedsArguments);
        }
        machine.__switch(ctx, state, observer);
    }
    Ok(())
}

#[inline]
pub fn switch_by_tag<M: Machine + Behavior<C>, C: ?Sized>(
    machine: &mut M,
    ctx: &mut C,
    tag: impl AsRef<str>,
    observer: impl Observer,
) -> Result<(), SwitchError> {
    let state = position(M::STATE_TAGS, tag.as_ref()).ok_or(SwitchError::UnknownTag)?;
    switch(machine, ctx, state as u16, observer)
}

/// The index of `text` among `names`.
#[must_use]
pub fn position(names: &[&str], text: &str) -> Option<usize> {
    names.iter().position(|name| *name == text)
}

/// The state at an index, if there is one.
#[inline]
#[must_use]
pub fn nth<S: Copy>(states: &[S], index: Option<u16>) -> Option<S> {
    states.get(usize::from(index?)).copied()
}

#[inline]
pub fn find_by_tag<M: Machine>(tag: impl AsRef<str>) -> Option<M::Id> {
    Some(M::STATES[position(M::STATE_TAGS, tag.as_ref())?])
}

#[inline]
pub fn tag_of<M: Machine>(machine: &M) -> Option<Tag> {
    nth(M::STATE_TAGS, machine.__history()).map(checked_tag)
}

#[inline]
pub fn current_as_iterator<M: Machine>(machine: &M) -> core::option::IntoIter<M::Id> {
    nth(M::STATES, machine.__history()).into_iter()
}
