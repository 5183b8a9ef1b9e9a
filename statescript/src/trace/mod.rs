//! Watching a graph or machine run: pass a [`Tracer`] to `traced(..)` before any call.

mod event;
#[cfg(feature = "tracing")]
mod logger;
mod path;
mod recorder;
mod watching;

pub use event::{Call, Cause, Event, Firing, StepLimit, Transition};
#[cfg(feature = "tracing")]
pub use logger::Logger;
pub(crate) use path::Level;
pub use path::NodePath;
pub use recorder::{Record, Recorder};
pub(crate) use watching::{Watching, observe};

use crate::{Info, Reason, Status};
use core::time::Duration;

/// Sees what happens in a traced call, at every level, in the order that it happens.
///
/// Every method has a default. Those of enters, exits, wires and transitions pass them on to
/// [`on_event`](Self::on_event), so implement either that or the ones that you need.
#[allow(unused_variables)]
pub trait Tracer {
    /// A call on the outermost item begins.
    fn on_call(&mut self, item: &'static Info, call: Call) {}

    /// Whether this call should begin with [`on_active`](Self::on_active) for all that is active.
    ///
    /// That is how a tracer catches up after a load, a rollback or calls that it did not see.
    fn wants_active(&mut self) -> bool {
        false
    }

    /// A state was active before this call. Outer states come before those nested in them.
    fn on_active(&mut self, state: NodePath) {}

    /// A state is entered. This comes before its `on_enter`.
    fn on_enter(&mut self, state: NodePath) {
        self.on_event(Event::Enter(state));
    }

    /// A state has ended. This comes after its `on_exit`, and so after the exits nested in it.
    fn on_exit(&mut self, state: NodePath, reason: Reason) {
        self.on_event(Event::Exit(state, reason));
    }

    /// A wire fires. This comes before its block and its targets.
    fn on_wire(&mut self, firing: Firing) {
        self.on_event(Event::Wire(firing));
    }

    /// A machine changes state. This comes between the source's exit and the target's enter.
    fn on_transition(&mut self, transition: Transition) {
        self.on_event(Event::Transition(transition));
    }

    /// Any event that has no method of its own, or whose method is not implemented.
    fn on_event(&mut self, event: Event) {}

    /// The call is over, and left the outermost item in this status.
    fn on_return(&mut self, status: Status) {}

    /// `advance` is about to pass this much of its step. Not covered by semver.
    #[doc(hidden)]
    fn __on_slice(&mut self, dt: Duration) {}

    /// The call is panicking, so there will be no `on_return`. Not covered by semver.
    #[doc(hidden)]
    fn __on_unwind(&mut self) {}
}
