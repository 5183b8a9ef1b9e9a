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

use super::{Item, Observer, Phase, checked_tag};
use crate::{Behavior, Hooks, Step, SwitchError, Tag};

/// A generated machine, whatever its context.
pub trait Machine: Item {
    /// Its state enum.
    type Id: Copy + PartialEq;
    type Jump;

    fn __current(&self) -> Option<Self::Id>;

    fn __find_by_tag(tag: &str) -> Option<Self::Id>;

    #[inline]
    fn __is_active(&self, state: Self::Id) -> bool {
        self.__current() == Some(state)
    }

    /// Whether a switch to `state` would enter one that has a parameter with no default.
    fn __needs_arguments(&self, state: Self::Id) -> bool;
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
    fn __switch<O: Observer>(&mut self, ctx: &mut C, state: Self::Id, observer: O);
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

/// The state among `states` that has `tag`, if `tags` are theirs.
#[must_use]
pub fn tagged<S: Copy, const N: usize>(states: &[S; N], tags: &[&str], tag: &str) -> Option<S> {
    states.get(position(tags, tag)?).copied()
}

#[inline]
pub fn find_by_tag<M: Machine>(tag: impl AsRef<str>) -> Option<M::Id> {
    M::__find_by_tag(tag.as_ref())
}

#[inline]
pub fn tag_of<S>(state: Option<S>, tag: fn(S) -> &'static str) -> Option<Tag> {
    state.map(|state| checked_tag(tag(state)))
}

#[inline]
pub fn current_as_iterator<M: Machine>(machine: &M) -> core::option::IntoIter<M::Id> {
    machine.__current().into_iter()
}
