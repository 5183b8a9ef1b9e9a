//! A wider [`squad`](crate::squad), with the same context: three levels of two to six states.
//!
//! `with_statescript.rs` is its definition.

pub mod by_hand;
pub mod with_statescript;

pub use crate::squad::Context;

/// What every implementation returns for the standard crowd.
pub const CHECKSUM: u64 = 0x79D1_CF4E_612F_3C20;
