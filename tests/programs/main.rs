//! Whole programs, written against the public API as a user would write them.

mod channel;
mod link;
mod platformer;
pub mod reports_macro;
mod reports_runtime;
mod sources;
mod tcp;
mod time;
