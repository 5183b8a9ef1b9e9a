//! Keeps a client's machine in the states of a server's.
//!
//! The core names only `MayReplicate` and `Levels`, which know nothing of it.

mod error;
mod follow;
#[doc(hidden)]
pub mod in_follower;
mod ledger;
mod level;
mod may_replicate;
mod packet;
mod report;
#[cfg(feature = "serde")]
mod serde;
mod shape;

pub use error::ReplicaError;
pub use packet::Replica;

/// What generated code names.
pub(crate) mod private {
    pub use super::follow::{Follow, apply, follow};
    pub use super::in_follower;
    pub use super::ledger::{Ledger, Ledgers};
    pub use super::level::{Level, Levels};
    pub use super::may_replicate::MayReplicate;
    pub use super::report::{Replicated, replica, visit_levels};
    pub use super::shape::Shape;
    pub use super::{Replica, ReplicaError};
}
