//! Decides `#[cfg]` and reads the other attributes: turns a [`tree`](crate::tree) into the
//! statements of one build, sorted by kind.

mod attribute;
mod body;
mod cfg;
mod context;
mod header;
mod node;
mod statement;

pub use body::*;
pub use cfg::Cfg;
pub use statement::item;
