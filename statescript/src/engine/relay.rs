//! An observer of one type for every call, so that it can cross a trait object.

use super::{Observer, Trigger};
use crate::trace::Watching;
use crate::{Info, Reason};
use core::cell::Cell;
use core::task::Waker;
use core::time::Duration;

/// What a driver lends to one call.
pub(crate) struct Driving<'a> {
    pub waker: &'a Waker,
    /// Whether a state has been entered, at any level.
    pub has_entered: Cell<bool>,
}

/// Passes what happens on to a tracer and to a driver, if the call has them.
#[derive(Clone, Copy, Default)]
pub struct Relay<'a> {
    pub(crate) watching: Option<Watching<'a>>,
    pub(crate) driving: Option<&'a Driving<'a>>,
}

impl<'a> Relay<'a> {
    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.watching.is_none() && self.driving.is_none()
    }

    /// The relay for a boxed item, whose paths begin at itself.
    #[inline]
    pub(crate) fn rooted_at(self, item: impl FnOnce() -> &'static Info) -> Self {
        let watching = self.watching.map(|watching| watching.rooted_at(item()));
        Self { watching, ..self }
    }

    #[inline]
    fn tell(self, event: impl FnOnce(Watching<'a>)) {
        if let Some(watching) = self.watching {
            event(watching);
        }
    }
}

impl Observer for Relay<'_> {
    #[inline]
    fn relay(&self) -> Relay<'_> {
        *self
    }

    #[inline]
    fn inside(self, node: u16) -> Self {
        let watching = self.watching.map(|watching| watching.inside(node));
        Self { watching, ..self }
    }

    fn enter(self, node: u16) {
        if let Some(driving) = self.driving {
            driving.has_entered.set(true);
        }
        self.tell(|watching| watching.enter(node));
    }

    fn exit(self, node: u16, reason: Reason) {
        self.tell(|watching| watching.exit(node, reason));
    }

    fn wire(self, index: u32) {
        self.tell(|watching| watching.wire(index));
    }

    fn transition(self, from: Option<u16>, to: Option<u16>, trigger: Trigger) {
        self.tell(|watching| watching.transition(from, to, trigger));
    }

    fn active(self, node: u16) {
        self.tell(|watching| watching.active(node));
    }

    fn pool_full(self, node: u16) {
        self.tell(|watching| watching.pool_full(node));
    }

    fn step_limit(self) {
        self.tell(Watching::step_limit);
    }

    fn slice(self, dt: Duration) {
        self.tell(|watching| watching.slice(dt));
    }
}
