//! An item as it was written: every statement in its place, under whatever `#[cfg]`.

mod attribute;
mod edge;
mod item;

pub use attribute::Attr;
pub use edge::*;
pub use item::*;
