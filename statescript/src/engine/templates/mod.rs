//! The code that is the same in every item, as macros that an item's expansion calls.
//!
//! rustc expands these itself, several times faster than an unoptimised procedural macro writes the
//! same tokens.

mod enums;
mod machine;
mod methods;

pub use crate::{
    __item_methods as item_methods, __machine_methods as machine_methods,
    __state_enum as state_enum, __states_wrapper as states_wrapper, __unit_enum as unit_enum,
};
pub use enums::{ActiveAmong, name_at, pad_word};
