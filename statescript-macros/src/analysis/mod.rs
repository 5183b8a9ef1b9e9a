//! What follows from an item's wires and rules, worked out once for `emit` to read.

mod mentions;
mod sharing;
mod wiring;

pub use mentions::Mentions;
pub use sharing::{Period, Sharing};
pub use wiring::{Link, Wiring};
