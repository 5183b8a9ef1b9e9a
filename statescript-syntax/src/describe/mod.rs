//! What an item says about itself in `Name::INFO`, for the macro to emit and for tools to load.

pub mod docs;
mod records;
mod table;

pub use records::{Description, describe};
pub use table::{Locate, Table};
