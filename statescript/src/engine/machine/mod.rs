//! The steps of a machine that do not depend on its rules.

mod held_inputs;
pub mod in_machine;
mod pass;
mod streak;
mod tree;
mod typed_state;

pub use held_inputs::{HeldInput, HeldInputs, Holdable};
pub use pass::Pass as MachinePass;
pub use streak::Streak;
pub use tree::{ActiveStates, Branch, Listed};
pub use typed_state::{Held, Kept, NotHeld, TypedState};

use super::{Item, Observer, Phase, Walker, checked_tag, resumes};
use crate::{Behavior, Hooks, Step, SwitchError, Tag};

/// A generated machine, whatever its context.
pub trait Machine: Item {
    /// Its state enum.
    type Id: Copy + PartialEq + 'static;
    type Jump;

    /// Its states in declaration order, and their tags.
    const STATES: (&'static [Self::Id], &'static [&'static str]);

    /// The default is for a machine with no blocks.
    #[inline]
    fn __is_active(&self, state: Self::Id) -> bool {
        top_state(self) == Some(state)
    }

    /// Whether a switch to `state` would enter one that has a parameter with no default.
    #[inline]
    fn __needs_arguments(&self, _state: Self::Id) -> bool {
        false
    }
}

/// The transitions that a caller can force on a machine that is running.
pub trait Steer<C: ?Sized>: Machine + Behavior<C> {
    /// The default is for a machine with no jumps.
    #[allow(unused_variables)]
    fn __jump<O: Observer>(
        &mut self,
        ctx: &mut C,
        jump: Self::Jump,
        hooks: Hooks,
        observer: O,
    ) -> Step<Self::Exit> {
        Step::Ignored
    }

    /// Goes to a state that needs no arguments.
    fn __switch<O: Observer>(
        &mut self,
        ctx: &mut C,
        state: Self::Id,
        observer: O,
    ) -> Step<Self::Exit>;
}

/// Starts a machine without its `start` rules, if it has been started already or is a kept one with
/// a `history`. A save from before a patch may name a state that now needs arguments.
#[inline]
pub fn goes_on<M: Steer<C>, C: ?Sized>(
    machine: &mut M,
    ctx: &mut C,
    history: Option<u16>,
    observer: impl Observer,
) -> Option<Step<M::Exit>> {
    if resumes(machine) {
        return Some(Step::Ran);
    }
    let state = nth(M::STATES.0, history)?;
    if machine.__needs_arguments(state) {
        return None;
    }
    Some(machine.__switch(ctx, state, observer))
}

#[inline]
pub fn jump<M: Steer<C>, C: ?Sized>(
    machine: &mut M,
    ctx: &mut C,
    jump: M::Jump,
    hooks: Hooks,
    observer: impl Observer,
) -> Step<M::Exit> {
    match machine.__phase() {
        Phase::Running if !machine.__follows() => machine.__jump(ctx, jump, hooks, observer),
        _ => Step::Ignored,
    }
}

/// `state` is `None` for a tag that was not found.
#[inline]
pub fn switch<M: Steer<C>, C: ?Sized>(
    machine: &mut M,
    ctx: &mut C,
    state: Option<M::Id>,
    observer: impl Observer,
) -> Result<(), SwitchError> {
    let state = state.ok_or(SwitchError::UnknownTag)?;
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
fn top_state<M: Machine>(machine: &M) -> Option<M::Id> {
    nth(M::STATES.0, machine.__history())
}

/// The walk of a machine with nothing to report but its state, whose index is also that of its node.
#[inline]
pub fn walk_flat<M: Machine>(machine: &M, walker: &mut impl Walker) {
    if let Some(state) = machine.__history() {
        walker.machine_state(state, M::STATES.1[usize::from(state)], None);
    }
}

#[inline]
pub fn find_by_tag<M: Machine>(tag: impl AsRef<str>) -> Option<M::Id> {
    let (states, tags) = M::STATES;
    states.get(position(tags, tag.as_ref())?).copied()
}

#[inline]
pub fn tag_of<M: Machine>(machine: &M) -> Option<Tag> {
    nth(M::STATES.1, machine.__history()).map(checked_tag)
}

#[inline]
pub fn current_as_iterator<M: Machine>(machine: &M) -> core::option::IntoIter<M::Id> {
    top_state(machine).into_iter()
}
