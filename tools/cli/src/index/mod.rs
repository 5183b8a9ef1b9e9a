//! Finds each `graph!` and each type that can be a state, in source alone.

mod build;
mod definition;
mod files;
mod model;
mod outline;
mod resolve;
mod scan;
mod tokens;

pub use build::Builder;
pub use definition::tag;
pub use files::Files;
pub use model::*;
pub use tokens::{list, path, string};
