//! How a graph runs. Generated code adds only its storage, its wires and its users' code.

mod activation;
mod address;
mod calls;
mod countdown;
mod host;
pub mod in_graph;
mod life;
mod nodes;
mod open_variant;
mod pass;
mod phase;
mod pool;
mod quiet;
mod room;
mod seen;
mod settle;
mod store;
mod visit;
mod wiring;

pub use activation::Activation;
pub use address::{Instance, Member, Single};
pub use calls::{begin_graph, pause_graph, stop_graph};
pub use countdown::{Countdown, Span};
pub use host::{Host, shared_width};
pub use nodes::{Header, Lag, Nodes, catch_up_all};
pub use open_variant::OpenVariant;
pub use pass::Pass;
pub use phase::StoredPhase;
pub use pool::{AllSeen, Instances, Pool, check_capacity};
pub use quiet::{update_after, update_when_due, visit_quietly};
pub use room::{Blank, Room, width_of};
pub use seen::Seen;
pub use store::Store;
pub use wiring::{QuietUpdate, Stop, WiredState, Wiring};
