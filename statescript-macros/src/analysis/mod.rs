//! What follows from an item's wires and rules, worked out once for `expand` to read.

mod rules;
mod sharing;
mod wiring;

pub use rules::{Clock, StateRules};
pub use sharing::{Period, Sharing};
pub use wiring::Wiring;
