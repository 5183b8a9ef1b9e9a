//! The checks of wires and rules that need a state's type. Each fails the `const` that calls it.

use super::Message;
use crate::engine::port::{
    FIRST_OWN_PORT, NO_PORT, PortGroup, PortNames, end_of_exits, port_count, port_name, port_named,
};

/// A node, as the checks see it.
pub struct Checked {
    pub name: &'static str,
    /// Empty for a type that has been reported as no state.
    pub type_name: &'static str,
    pub ports: PortNames,
    pub in_machine: bool,
}

/// How a wire or rule names one of a state's own ports.
#[derive(Clone, Copy)]
pub enum PortUse {
    Name(&'static str),
    Index(usize),
}

impl Checked {
    const fn look_up(&self, used: PortUse) -> u16 {
        match used {
            PortUse::Name(name) => port_named(&self.ports, name),
            PortUse::Index(index) if index < port_count(&self.ports) as usize => index as u16,
            PortUse::Index(_) => NO_PORT,
        }
    }

    const fn list_ports(&self, message: &mut Message) {
        let mut port = FIRST_OWN_PORT;
        if self.in_machine {
            let end = end_of_exits(&self.ports);
            message.text(if port == end {
                "it has no exits"
            } else {
                "its exits are "
            });
            while port < end {
                message
                    .text(if port == FIRST_OWN_PORT { "" } else { ", " })
                    .code(port_name(&self.ports, port));
                port += 1;
            }
        } else {
            message.text("its ports are `on_activate`, `on_deactivate`, `on_abort`, `subgraph`");
            while port < port_count(&self.ports) {
                message.text(", ").code(port_name(&self.ports, port));
                port += 1;
            }
        }
    }

    /// The port must exist, and be an exit if it has a pattern or the node is a machine's.
    #[track_caller]
    pub const fn has_port(&self, used: PortUse, has_pattern: bool) {
        let port = self.look_up(used);
        let needs_exit = self.in_machine || has_pattern;
        if self.type_name.is_empty()
            || (port != NO_PORT && (!needs_exit || port < end_of_exits(&self.ports)))
        {
            return;
        }
        let mut message = Message::new();
        match used {
            PortUse::Index(index) => {
                message.code(self.name).text(" has no port ").number(index);
                message
                    .text(": its ports are 0 to ")
                    .number(port_count(&self.ports) as usize - 1);
            }
            PortUse::Name(name) if port == NO_PORT => {
                message.code(self.name).text(if self.in_machine {
                    " has no exit "
                } else {
                    " has no port "
                });
                self.list_ports(message.code(name).text(": "));
            }
            PortUse::Name(name) if self.in_machine => {
                message
                    .code(name)
                    .text(" is not an exit of ")
                    .code(self.name);
                message.text(": in a machine, events and subgraph ports lead nowhere; use an `if` rule, or put the state in a `graph`");
            }
            PortUse::Name(name) => {
                message
                    .code(name)
                    .text(" is not an exit of ")
                    .code(self.name);
                message.text(", so it has no payload: remove the pattern");
            }
        }
        message.fail();
    }

    /// Each exit must be among `covered`. `used` is every own port that is named at all.
    #[track_caller]
    pub const fn covers_exits(&self, covered: &[PortUse], used: &[PortUse]) {
        let end = end_of_exits(&self.ports);
        // An unknown name has its own error, and is likely the exit that seems to be missing.
        if self.mentions(used, NO_PORT) || (!self.in_machine && end <= FIRST_OWN_PORT + 1) {
            return;
        }
        let mut message = Message::new();
        message.code(self.name).text(if self.in_machine {
            " has no unguarded rule for "
        } else {
            " has no wire for "
        });
        let (mut port, mut first_missing) = (FIRST_OWN_PORT, None);
        while port < end {
            if !self.mentions(covered, port) {
                let exit = port_name(&self.ports, port);
                message
                    .text(if first_missing.is_some() { ", " } else { "" })
                    .code(exit);
                if first_missing.is_none() {
                    first_missing = Some(exit);
                }
            }
            port += 1;
        }
        if let Some(exit) = first_missing {
            message
                .text(": add one such as `")
                .text(self.name)
                .text(".")
                .text(exit)
                .text(" -> halt;`, or `");
            message.text(self.name).text(if self.in_machine {
                "._ -> halt;"
            } else {
                "._ -> ;"
            });
            message.text("` for all that are left").fail();
        }
    }

    const fn mentions(&self, mut uses: &[PortUse], port: u16) -> bool {
        while let [used, rest @ ..] = uses {
            if self.look_up(*used) == port {
                return true;
            }
            uses = rest;
        }
        false
    }
}

/// A state type's ports must have different names.
#[track_caller]
pub const fn distinct_ports(type_name: &str, names: PortNames) -> PortNames {
    const GROUPS: [&str; 4] = ["an exit", "an event", "a subgraph", "a variant"];
    const fn group_of(ports: &PortNames, port: u16) -> &'static str {
        let later = [PortGroup::Events, PortGroup::Subgraphs, PortGroup::Variants];
        let mut group = 0;
        while group < later.len() && port >= later[group].start(ports) {
            group += 1;
        }
        GROUPS[group]
    }

    let (ports, mut port) = (&names, FIRST_OWN_PORT);
    while port < port_count(ports) {
        let name = port_name(ports, port);
        let first = port_named(ports, name);
        if first != port {
            let mut message = Message::new();
            message
                .code(type_name)
                .text(" has two ports named ")
                .code(name)
                .text(", ");
            message
                .text(group_of(ports, first))
                .text(" and ")
                .text(group_of(ports, port));
            message.text(": rename one of them").fail();
        }
        port += 1;
    }
    names
}
