//! Half of [`channel`](crate::channel), with the same context: 8 nodes, two of them polled types.
//!
//! `with_statescript.rs` is its definition.

pub mod by_hand;
pub mod with_statescript;

pub use crate::channel::Context;

/// What every implementation returns for the standard crowd.
pub const CHECKSUM: u64 = 0x6B17_8BBB_5716_010D;
