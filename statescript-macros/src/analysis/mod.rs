//! What follows from an item's wires and rules, worked out once for `emit` to read.

mod mentions;
mod rules;
mod sharing;
mod wiring;

pub use mentions::Mentions;
pub use rules::{Clock, StateRules};
pub use sharing::{Period, Sharing};
pub use wiring::{Link, Wiring};
