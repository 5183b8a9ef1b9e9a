//! Turns checked items into Rust. Nothing here can fail.
//!
//! Users' code runs in methods of `NameVars`, so that their `self` is the real one. The dispatch
//! code lives there too, and is handed the rest of the item's storage.

mod context;
mod derive;
mod expand;
mod graph;
mod item;
mod machine;
mod save;
mod stub;
mod thresholds;
mod tokens;
mod verify;

pub use derive::{derive_exit_events, derive_ports, derive_state};
pub use expand::item;
pub use stub::stub;
