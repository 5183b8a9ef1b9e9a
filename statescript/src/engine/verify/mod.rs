//! The checks that the macro cannot make, because they need types.
//!
//! They run only in constants, and are `#[inline]` so that no machine code is made for them.

mod advice;
mod instances;
mod message;
mod nearest;
mod payloads;
mod ports;
mod probe;

pub use advice::*;
pub use instances::*;
pub(crate) use message::Message;
pub use payloads::Payload;
pub use ports::{Checked, PortUse, Role, distinct_ports};
pub use probe::{Admit, Otherwise, Probe, Verdict, require, stub};
