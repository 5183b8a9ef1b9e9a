//! What an item does, as steps that can be printed and tested before any token is written.

pub mod graph;
pub mod machine;
