//! Asks whether a type is a state without failing if it is not, so that a mistake is reported once.

use crate::engine::Broken;
use crate::{Behavior, State};
use core::marker::PhantomData;

/// Its inherent constants exist only where their bounds hold, and shadow those of [`Otherwise`].
pub struct Probe<T, C: ?Sized>(PhantomData<T>, PhantomData<C>);

impl<T: State, C: ?Sized> Probe<T, C> {
    pub const IS_STATE: bool = true;
}

impl<T: Behavior<C>, C: ?Sized> Probe<T, C> {
    pub const BEHAVES: bool = true;
}

pub trait Otherwise {
    const IS_STATE: bool = false;
    const BEHAVES: bool = false;
}

impl<T, C: ?Sized> Otherwise for Probe<T, C> {}

/// The outcome of a probe.
pub struct Verdict<const SOUND: bool>;

/// Gives `T` itself if it passed its probe, and a stand-in if not.
pub trait Admit<T> {
    type State;

    fn admit(value: T) -> Self::State;
}

impl<T> Admit<T> for Verdict<true> {
    type State = T;

    #[inline(always)]
    fn admit(value: T) -> T {
        value
    }
}

impl<T> Admit<T> for Verdict<false> {
    type State = Broken<T>;

    fn admit(value: T) -> Broken<T> {
        Broken(value)
    }
}

/// Fails to compile, in our words, unless `T` is a state.
pub const fn require_state<T: State>() {}

/// Fails to compile, in our words, unless `T` behaves in the context `C`.
pub const fn require_behavior<T: Behavior<C>, C: ?Sized>() {}

/// Stands in for the code of an item that has errors, which never gets to run.
#[must_use]
pub const fn stub<T>() -> T {
    unreachable!()
}
