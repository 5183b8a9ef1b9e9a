#![doc = include_str!("docs/crate.md")]
#![no_std]
#![forbid(unsafe_code)]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(feature = "__view")]
extern crate std;

mod behavior;
mod builtin;
mod driver;
mod engine;
mod exit;
#[cfg(feature = "serde")]
mod formats;
mod hierarchy;
pub mod info;
#[cfg(feature = "inspector")]
mod inspector;
mod jump;
#[cfg(doctest)]
mod manual;
mod node;
mod ports;
mod reason;
mod replica;
#[cfg(feature = "serde")]
mod save;
mod script;
mod state;
mod status;
mod step;
mod tag;
mod task;
mod time;
pub mod trace;
mod traced;
#[cfg(feature = "__view")]
mod view;
mod with_serde;

pub use behavior::Behavior;
pub use builtin::{Repeat, Tick, Timer};
pub use driver::Driver;
pub use exit::{Done, ExitEvents, Never};
pub use info::Info;
#[cfg(feature = "inspector")]
pub use inspector::{Inspector, Probe};
pub use jump::{Hooks, ParseJumpError, SwitchError};
pub use node::ThisNode;
pub use ports::Ports;
pub use reason::Reason;
pub use replica::{Replica, ReplicaError};
pub use script::{Script, TracedScript};
pub use state::State;
pub use status::Status;
pub use step::Step;
pub use tag::Tag;
pub use task::Task;
#[cfg(feature = "alloc")]
pub use task::{BoxTask, LocalBoxTask};
pub use time::{FixedStep, FixedSteps, Wake};
pub use trace::{NodePath, Recorder, Tracer};
pub use traced::Traced;

/// Declares graphs and machines, each as a plain struct with plain methods.
///
#[doc = include_str!("docs/graph.md")]
///
pub use statescript_macros::graph;

#[doc = include_str!("docs/state.md")]
pub use statescript_macros::State;

#[doc = include_str!("docs/exit_events.md")]
pub use statescript_macros::ExitEvents;

#[doc = include_str!("docs/ports.md")]
pub use statescript_macros::Ports;

/// What nearly every file with a graph or a state needs. It can be glob-imported beside Bevy's.
pub mod prelude {
    pub use crate::{Behavior, Reason, Status, Step, Tag, ThisNode};
    #[doc(no_inline)]
    pub use statescript_macros::{ExitEvents, Ports, State, graph};
}

/// What generated code names. None of it is covered by semver.
#[doc(hidden)]
pub mod __private {
    pub use crate::__read_only as read_only;
    pub use crate::__with_serde as with_serde;
    pub use crate::builtin::SharedRoom;
    pub use crate::engine::*;
    pub use crate::hierarchy::Hierarchy;
    pub use crate::info::TypeInfo;
    pub use crate::ports::NoPorts;
    pub use crate::replica::private::*;
    pub use crate::time::{Dt, Nanos, nanos};
    #[cfg(feature = "__view")]
    pub use crate::view::describe;
    pub use crate::{
        Behavior, Done, ExitEvents, Hooks, Info, Never, ParseJumpError, Ports, Reason, State,
        Status, Step, SwitchError, Tag, Traced, Tracer, Wake,
    };
    pub use core::marker::PhantomData;
    pub use core::mem::replace;
    pub use core::option::Option::{self, None, Some};
    pub use core::result::Result::{self, Err, Ok};
    pub use core::time::Duration;

    #[cfg(feature = "serde")]
    pub mod save {
        pub use crate::save::*;
    }
}
