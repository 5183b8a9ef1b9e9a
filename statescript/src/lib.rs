//! Typed ability graphs and hierarchical state machines, checked at compile time.

#![no_std]
#![forbid(unsafe_code)]

#[cfg(feature = "inspector")]
extern crate std;

mod engine;
pub mod info;
#[cfg(feature = "inspector")]
mod inspector;
mod reason;
mod status;
mod tag;
pub mod trace;

pub use info::Info;
#[cfg(feature = "inspector")]
pub use inspector::{Inspector, Probe};
pub use reason::Reason;
pub use status::Status;
pub use tag::Tag;
pub use trace::{NodePath, Recorder, Tracer};

/// What generated code names. None of it is covered by semver.
#[doc(hidden)]
pub mod __private {
    pub use crate::engine::*;
    pub use crate::info::TypeInfo;
}
