//! Typed ability graphs and hierarchical state machines, checked at compile time.

#![no_std]
#![forbid(unsafe_code)]

mod engine;
mod reason;

pub use reason::Reason;

/// What generated code names. None of it is covered by semver.
#[doc(hidden)]
pub mod __private {
    pub use crate::engine::*;
}
