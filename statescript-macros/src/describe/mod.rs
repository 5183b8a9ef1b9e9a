//! An item's description of itself: `Name::INFO`, and the diagram in its rustdoc.

mod info;
mod rustdoc;
mod table;
mod text;

pub use info::info;
pub use rustdoc::rustdoc;
pub use text::code;
