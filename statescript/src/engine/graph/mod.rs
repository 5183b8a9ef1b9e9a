//! The steps of a graph that do not depend on its wires.

mod countdown;
pub mod in_graph;
mod occupant;
mod pass;
mod places;
mod spot;

pub use countdown::Countdown;
pub use occupant::{Delivery, Occupant, Visit};
pub use pass::Pass;
pub use places::{Places, Seen};
pub use spot::{Blank, Spot};
