//! Errors as data, which the macros turn into `compile_error!` and tools show as they like.

mod collection;
mod nearest;
mod report;
mod wording;

pub use collection::Diagnostics;
pub use nearest::nearest;
pub use report::{Diagnostic, Note, Result, UNKNOWN_TYPE, error, error_over, unknown_type};
pub use wording::{count, list, suggest};
