//! Asks what a type can do without failing if it cannot, so that the error can be in our words.

use crate::engine::Hears;
use crate::{Behavior, State};
use core::marker::PhantomData;

/// Its inherent constants exist only where their bounds hold, and shadow those of [`Otherwise`].
pub struct Probe<T, With: ?Sized>(PhantomData<T>, PhantomData<With>);

impl<T: State, With: ?Sized> Probe<T, With> {
    pub const IS_STATE: bool = true;
}

impl<T: Behavior<C>, C: ?Sized> Probe<T, C> {
    pub const BEHAVES: bool = true;
}

impl<T: State, Sent: ?Sized> Probe<T, Sent>
where
    T::Ears: Hears<Sent, T::Input<'static>>,
{
    pub const HEARS: bool = true;
}

pub trait Otherwise {
    const IS_STATE: bool = false;
    const BEHAVES: bool = false;
    const HEARS: bool = false;
}

impl<T, With: ?Sized> Otherwise for Probe<T, With> {}

/// Fails the constant that calls it, unless a probe's answer `holds`.
#[track_caller]
pub const fn require(holds: bool, message: &str) {
    assert!(holds, "{}", message);
}

/// Its argument is a check, which is `true` or fails.
pub struct Verdict<const SOUND: bool>;

/// Gives `T` itself. If the check has failed, rustc reports nothing more of what names this type.
pub trait Admit<T> {
    type State;
}

impl<T> Admit<T> for Verdict<true> {
    type State = T;
}

/// Stands in for the code of an item that has errors, which never gets to run.
#[must_use]
pub const fn stub<T>() -> T {
    unreachable!()
}
