//! How an item is stored, decided before any token is written.

pub mod graph;
pub mod machine;
