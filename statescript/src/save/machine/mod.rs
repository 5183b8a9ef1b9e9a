//! The save of a machine.

mod active;
mod entry;
mod held;
mod holding;
mod keys;
mod layout;
mod listing;
mod read;
mod write;

pub use active::Notes;
pub use entry::{Entry, Subject, rest_of};
pub use holding::Holding;
pub use layout::Layout;
pub use listing::Listing;
pub use read::load;
pub use write::save;
