//! The subcommands. Each gives the number of its findings.

pub mod check;
pub mod diagram;
pub mod edit;
pub mod fmt;
pub mod list;
mod named;
