//! An item's description of itself: `Name::INFO`, and the diagram in its rustdoc.

mod flowchart;
mod info;
mod rustdoc;
mod sketch;

pub use info::info;
pub use rustdoc::{rustdoc, written_docs};
use statescript_syntax::text;

/// The source of the module that spells Mermaid, which the runtime compiles as well.
pub const FLOWCHART: &str = include_str!("flowchart.rs");
