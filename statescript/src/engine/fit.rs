//! The proof that a state has a `Behavior` for a context.

use crate::{Behavior, State};
use core::marker::PhantomData;

/// Names a state that has a `Behavior` for `C`.
///
/// No constant can probe a generic type or context. Such an item implements this once for each type
/// of state, and each step asks only for that impl, so a missing `Behavior` is one error.
pub trait Fit<C: ?Sized> {
    type State: Behavior<C>;
}

/// For a state that is known to fit: it has been probed, or is our own.
pub struct Fits<S>(PhantomData<S>);

impl<S: Behavior<C>, C: ?Sized> Fit<C> for Fits<S> {
    type State = S;
}

pub(crate) type Exit<F, C> = <<F as Fit<C>>::State as State>::Exit;
