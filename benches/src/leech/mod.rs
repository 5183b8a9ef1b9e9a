//! Another half of [`channel`](crate::channel): 8 nodes, with a watch, a tick and an inline state.
//!
//! `with_statescript.rs` is its definition.

pub mod by_hand;
pub mod with_statescript;

pub use crate::channel::Context;

/// What every implementation returns for the standard crowd.
pub const CHECKSUM: u64 = 0xFA45_8D73_F3DF_BBA5;
