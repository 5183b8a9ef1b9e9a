//! The steps of a graph that do not depend on its wires.

mod activation;
mod countdown;
pub mod in_graph;
mod pass;
mod room;
mod store;

pub use activation::{Activation, Delivery, Visit};
pub use countdown::Countdown;
pub use pass::Pass;
pub use room::{Blank, Room};
pub use store::{Seen, Store};
