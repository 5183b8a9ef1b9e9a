//! A future as a state.

use crate::engine::{Activation, Futures, Schedule, leaf_state, plain_state};
use crate::ports::NoPorts;
use crate::{Behavior, ExitEvents, State, ThisNode};
#[cfg(feature = "alloc")]
use alloc::boxed::Box;
use core::fmt;
use core::pin::Pin;
use core::task::{Context, Poll, Waker};

/// A state that polls a future at each check, and finishes with its output as the exit.
///
/// Leaving the state drops the future, which cancels it. In a frame loop it needs no set-up, and
/// under an executor a [`Driver`](crate::Driver) sleeps until the future wakes it.
///
/// ```
/// use core::future::{Ready, ready};
/// use core::time::Duration;
/// use statescript::{Task, prelude::*};
///
/// graph! {
///     machine Load(_: &mut ()) -> Option<u8> {
///         state reading: Task<Ready<Result<u8, ()>>> = Task::new(ready(Ok(7)));
///
///         start -> reading;
///         reading.Ok(level) -> halt(Some(level));
///         reading.Err(_) -> halt(None);
///         reading -> halt(None) after 3s;
///     }
/// }
///
/// let mut load = Load::new();
/// load.start(&mut ());
/// assert_eq!(load.update(&mut (), Duration::ZERO), Step::Finished(Some(7)));
/// ```
#[must_use = "a task does nothing until it is a state of a running graph or machine"]
pub struct Task<F> {
    /// `None` once it has given its output, after which it may not be polled.
    future: Option<F>,
    /// The driver's, if there is one.
    waker: Option<Waker>,
    need: Futures,
}

/// A [`Task`] for any `Send` future with the output `T`. Needs the feature `alloc`.
#[cfg(feature = "alloc")]
pub type BoxTask<T> = Task<Pin<Box<dyn Future<Output = T> + Send>>>;

/// A [`Task`] for any future with the output `T`, on one thread. Needs the feature `alloc`.
#[cfg(feature = "alloc")]
pub type LocalBoxTask<T> = Task<Pin<Box<dyn Future<Output = T>>>>;

impl<F> Task<F> {
    /// Stores the future inline, with no heap.
    pub const fn new(future: F) -> Self {
        Self {
            future: Some(future),
            waker: None,
            need: Futures::Unpolled,
        }
    }
}

#[cfg(feature = "alloc")]
impl<T> BoxTask<T> {
    /// Boxes a future, such as an `async` block, as a [`BoxTask`]. Needs the feature `alloc`.
    pub fn boxed(future: impl Future<Output = T> + Send + 'static) -> Self {
        Self::new(Box::pin(future))
    }
}

#[cfg(feature = "alloc")]
impl<T> LocalBoxTask<T> {
    /// Boxes a future that need not be `Send`, as a [`LocalBoxTask`]. Needs the feature `alloc`.
    pub fn boxed_local(future: impl Future<Output = T> + 'static) -> Self {
        Self::new(Box::pin(future))
    }
}

leaf_state!([F: Future<Output: ExitEvents>] Task<F>);

#[diagnostic::do_not_recommend]
impl<F: Future<Output: ExitEvents>> State for Task<F> {
    plain_state!("Task", F::Output, NoPorts);
    type Room = Option<Activation<Self>>;
    type View<'a>
        = &'a Self
    where
        Self: 'a;

    const AWAITS: bool = true;

    #[inline]
    fn __view(&self, _: u64) -> &Self {
        self
    }

    fn __wake_by(&mut self, waker: &Waker) {
        match &mut self.waker {
            Some(known) => known.clone_from(waker),
            unknown => *unknown = Some(waker.clone()),
        }
    }
}

// Only this asks for `Unpin`, so that a generic future without it is one error.
impl<C: ?Sized, F: Future<Output: ExitEvents> + Unpin> Behavior<C> for Task<F> {
    #[inline]
    fn on_enter(&mut self, _: &mut C, _: &mut ThisNode<Self>) {
        // A kept task may have been woken while it was not active.
        self.need = Futures::Unpolled;
    }

    fn on_check(&mut self, _: &mut C, _: &ThisNode<Self>) -> Option<F::Output> {
        self.need = Futures::Waiting;
        let mut context = Context::from_waker(self.waker.as_ref().unwrap_or(Waker::noop()));
        let Poll::Ready(output) = Pin::new(self.future.as_mut()?).poll(&mut context) else {
            return None;
        };
        self.future = None;
        Some(output)
    }

    #[inline]
    fn __schedule(&self, _: Option<&C>, schedule: &mut Schedule) {
        schedule.future(self.need);
    }
}

impl<F> fmt::Debug for Task<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Task").finish_non_exhaustive()
    }
}
