//! An item with its names resolved to indices: what the checks read and the macros turn into Rust.

mod code;
pub mod derive;
mod graph;
mod guard;
mod hierarchy;
mod item;
mod machine;
mod node;
mod stub;

pub use code::*;
pub use graph::*;
pub use guard::{binds_names, first_let};
pub use hierarchy::Certainty;
pub use item::*;
pub use machine::*;
pub use node::*;
