//! The steps of a graph that do not depend on its wires.

mod countdown;
mod occupant;
mod pass;
mod places;

pub use countdown::Countdown;
pub use occupant::{Blank, Delivery, Occupant, Spot, Visit};
pub use pass::Pass;
pub use places::{Places, Seen};
