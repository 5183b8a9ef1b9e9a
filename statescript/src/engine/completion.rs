//! What ends each call of an item that settles, holds or pulls inputs.

use super::Observer;
use crate::Step;
use core::borrow::Borrow;

/// The most settling passes, held inputs and pulled inputs that end one call or slice.
const MAX_STEPS: u32 = 1024;

/// Takes the steps that `next` has, after a call whose own step was `step`.
///
/// Gives the call's step, and whether the limit cut it short. A call that was ignored, as while
/// paused, leaves that as it was.
#[inline]
pub fn complete<E>(
    step: Step<E>,
    was_cut_short: bool,
    observer: impl Observer,
    mut next: impl FnMut() -> Option<Step<E>>,
) -> (Step<E>, bool) {
    match step {
        Step::Ignored => return (step, was_cut_short),
        Step::Finished(_) => return (step, false),
        Step::Unhandled | Step::Ran => {}
    }
    for _ in 0..MAX_STEPS {
        match next() {
            None => return (step, false),
            Some(finished @ Step::Finished(_)) => return (finished, false),
            Some(_) => {}
        }
    }
    observer.step_limit();
    (step, true)
}

#[diagnostic::on_unimplemented(
    message = "`pull` gives `{Self}`, but this item's input is `{I}`",
    label = "gives another type than the input",
    note = "give an `Option` of the input, or of something that borrows as it"
)]
pub trait Pulled<I: ?Sized> {
    fn as_input(&self) -> &I;
}

impl<T: Borrow<I>, I: ?Sized> Pulled<I> for T {
    #[inline(always)]
    fn as_input(&self) -> &I {
        self.borrow()
    }
}

/// A value that `pull` gave, as the input.
#[inline(always)]
pub fn pulled<I: ?Sized, T: Pulled<I>>(value: &T) -> &I {
    value.as_input()
}
