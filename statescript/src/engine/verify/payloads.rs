//! An exit's pattern must have the form of its variant.

use super::{Checked, Message, PortUse};
use crate::engine::port::{FIRST_OWN_PORT, port_named};

/// The form of a variant.
#[derive(Clone, Copy)]
pub enum Payload {
    Unit,
    Tuple,
    Struct,
}

impl Checked {
    /// The port must be an exit that takes a pattern in parentheses. `payloads` has one form for
    /// each exit.
    #[inline]
    #[track_caller]
    pub const fn has_tuple_exit(&self, exit: &'static str, payloads: &[Payload]) {
        self.has_port(PortUse::Name(exit), true);
        let index = port_named(self.ports, exit) - FIRST_OWN_PORT;
        let (has, pattern) = match payloads[index as usize] {
            Payload::Tuple => return,
            Payload::Unit => (" has no payload", "`"),
            Payload::Struct => (" has named fields", " { .. }`"),
        };
        let mut message = Message::new();
        message
            .text("the exit ")
            .code(exit)
            .text(" of ")
            .code(self.name)
            .text(has);
        message
            .help()
            .text("write `")
            .text(self.name)
            .text(".")
            .text(exit)
            .text(pattern)
            .fail();
    }
}
