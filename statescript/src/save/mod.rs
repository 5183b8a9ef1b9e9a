//! Saving and loading with serde. `docs/saving.md` has the format, which is a promise.
//!
//! Everything that a patch may change is written as a map with names for keys, never as a struct or
//! an enum, so that formats which drop the names of those still carry them.

mod builtin;
mod codec;
pub mod graph;
mod item;
pub mod machine;
mod map;
mod names;
mod record;
mod state;
mod time;
mod value;

pub use codec::{Codec, Declared, Generic, Inline, Saved, Serde, Valueless};
pub use map::Sink;
pub use names::load_name;
pub use record::{ByName, Record, required, write_field};
pub use serde::de::MapAccess;
pub use serde::{Deserialize, Deserializer, Serialize, Serializer};
pub use value::{Field, Fields};
