//! The two serde formats that need something of their own.
//!
//! Serde has no way to ask a format what it can do, so they are known by the type of their errors,
//! which the adapters around a format pass on.

use core::any::type_name;

/// Refuses a format that would panic on a save.
pub fn check<Error>() -> Result<(), &'static str> {
    if type_name::<Error>().starts_with("bitcode::") {
        return Err(
            "bitcode cannot hold a save, since it needs the values of a map to have one type: \
            save the item with another format, such as postcard, and give bitcode those bytes",
        );
    }
    Ok(())
}

/// Whether a human-readable format has to be told what type comes next.
pub fn needs_hints<Error>() -> bool {
    type_name::<Error>().starts_with("serde_json_core::")
}
