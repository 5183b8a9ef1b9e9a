//! An item's description of itself: `Name::INFO`, and the diagram in its rustdoc.

mod info;
mod rustdoc;
mod table;

pub use info::info;
pub use rustdoc::rustdoc;
use statescript_syntax::text;
