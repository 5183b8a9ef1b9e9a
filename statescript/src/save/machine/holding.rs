//! The exit that a machine may hold for a nested item.

use crate::Never;
use crate::engine::NotHeld;

/// A typed state's room for an exit. It lets a save ask nothing of an exit that is never held.
pub trait Holding {
    type Exit;

    fn exit(&self) -> Option<&Self::Exit>;

    fn of(exit: Option<Self::Exit>) -> Self;
}

impl Holding for NotHeld {
    type Exit = Never;

    fn exit(&self) -> Option<&Never> {
        None
    }

    fn of(_: Option<Never>) -> Self {
        Self
    }
}

impl<E> Holding for Option<E> {
    type Exit = E;

    fn exit(&self) -> Option<&E> {
        self.as_ref()
    }

    fn of(exit: Self) -> Self {
        exit
    }
}
