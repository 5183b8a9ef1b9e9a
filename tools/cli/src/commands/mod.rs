//! The subcommands. Each gives the number of its findings.

pub mod check;
pub mod diagram;
pub mod fmt;
pub mod list;
