//! Asks what a type can do without failing if it cannot, so that the error can be in our words.

use crate::engine::{Hears, Item};
use crate::script::Sealed;
use crate::{Behavior, ExitEvents, State, Task};
use core::marker::PhantomData;
use core::ops::Deref;

/// Its inherent constants exist only where their bounds hold, and shadow those of [`Otherwise`].
pub struct Probe<T, With: ?Sized, C: ?Sized = ()>(
    PhantomData<T>,
    PhantomData<With>,
    PhantomData<C>,
);

impl<T: Behavior<C>, C: ?Sized> Probe<T, C> {
    pub const BEHAVES: bool = true;
}

impl<T: State, Sent: ?Sized, C: ?Sized> Probe<T, Sent, C>
where
    T::InputKind: Hears<Sent, T::Input<'static>, T, C>,
{
    pub const HEARS: bool = true;
}

impl<T, Input> Probe<T, Input> {
    pub const HAS_SIZE: bool = true;
}

impl<T, Input: Clone> Probe<T, Input> {
    pub const CAN_BE_HELD: bool = true;
}

#[derive(Clone, Copy)]
pub enum Kind {
    /// The user's own, as far as can be told.
    Own,
    Task,
    /// A box, or another pointer to a script.
    Pointer,
}

impl<F, With: ?Sized> Probe<Task<F>, With> {
    pub const KIND: Kind = Kind::Task;
}

impl<T: Deref<Target: Sealed>, With: ?Sized> Probe<T, With> {
    pub const KIND: Kind = Kind::Pointer;
}

macro_rules! probes {
    ($($answer:ident: $bound:path,)*) => {
        $(impl<T: $bound, With: ?Sized> Probe<T, With> {
            pub const $answer: bool = true;
        })*

        pub trait Otherwise {
            const KIND: Kind = Kind::Own;
            const BEHAVES: bool = false;
            const HEARS: bool = false;
            const HAS_SIZE: bool = false;
            const CAN_BE_HELD: bool = false;
            $(const $answer: bool = false;)*
        }
    };
}

probes! {
    IS_STATE: State,
    IS_ITEM: Item,
    IS_EXITS: ExitEvents,
    IS_CLONE: Clone,
    IS_COPY: Copy,
    IS_DEBUG: core::fmt::Debug,
    IS_PARTIALEQ: PartialEq,
    IS_EQ: Eq,
    IS_HASH: core::hash::Hash,
}

impl<T, With: ?Sized, C: ?Sized> Otherwise for Probe<T, With, C> {}

/// Fails the constant that calls it, unless a probe's answer `holds`.
#[inline]
#[track_caller]
pub const fn require(holds: bool, message: &str) {
    assert!(holds, "{}", message);
}

/// Its argument is a check, which is `true` or fails.
pub struct Verdict<const SOUND: bool>;

/// Gives `T` itself. If the check has failed, rustc reports nothing more of what names this type.
pub trait Admit<T: ?Sized> {
    type State: ?Sized;
}

impl<T: ?Sized> Admit<T> for Verdict<true> {
    type State = T;
}

/// Stands in for the code of an item that has errors, which never gets to run.
#[inline]
#[must_use]
pub const fn stub<T>() -> T {
    unreachable!()
}
