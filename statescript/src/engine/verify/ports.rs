//! The checks of wires and rules that need a state's type. Each fails the `const` that calls it.

use super::Message;
use super::nearest::Nearest;
use crate::engine::port::{
    FIRST_OWN_PORT, NO_PORT, PortGroup, PortNames, end_of_exits, port_count, port_name, port_named,
};

const STATE_PORTS: [&str; FIRST_OWN_PORT as usize] =
    ["on_activate", "on_deactivate", "on_abort", "subgraph"];

/// A node, as the checks see it.
pub struct Checked {
    pub name: &'static str,
    pub ports: PortNames,
    pub role: Role,
}

/// What a node is, which decides the ports that it can use.
#[derive(Clone, Copy)]
pub enum Role {
    InMachine,
    InGraph,
    /// A graph's choice, which has only its exits.
    GraphChoice,
}

/// How a wire or rule names one of a state's own ports.
#[derive(Clone, Copy)]
pub enum PortUse {
    Name(&'static str),
    Index(usize),
    OtherExits,
}

impl Checked {
    #[inline]
    const fn in_machine(&self) -> bool {
        matches!(self.role, Role::InMachine)
    }

    /// The port's index. For `_`, that of the first exit.
    #[inline]
    const fn look_up(&self, used: PortUse) -> u16 {
        match used {
            PortUse::Name(name) => port_named(self.ports, name),
            PortUse::Index(index) if index < port_count(&self.ports) as usize => index as u16,
            PortUse::OtherExits if end_of_exits(&self.ports) > FIRST_OWN_PORT => FIRST_OWN_PORT,
            PortUse::Index(_) | PortUse::OtherExits => NO_PORT,
        }
    }

    #[inline]
    const fn name_of(&self, port: u16) -> &'static str {
        if port < FIRST_OWN_PORT {
            STATE_PORTS[port as usize]
        } else {
            port_name(&self.ports, port)
        }
    }

    /// The first and one past the last of the ports that a statement can begin with.
    #[inline]
    const fn usable_ports(&self) -> (u16, u16) {
        match self.role {
            Role::InGraph => (0, port_count(&self.ports)),
            Role::InMachine | Role::GraphChoice => (FIRST_OWN_PORT, end_of_exits(&self.ports)),
        }
    }

    #[inline]
    const fn list_ports(&self, message: &mut Message) {
        let (first, end) = self.usable_ports();
        message.text(match (self.in_machine(), end - first) {
            (false, _) => "its ports are ",
            (true, 0) => "it has no exits, so leave it by `on`, `after` or `if`",
            (true, 1) => "its only exit is ",
            (true, _) => "its exits are ",
        });
        let mut port = first;
        while port < end {
            message
                .separator(port - first, end - first)
                .code(self.name_of(port));
            port += 1;
        }
    }

    #[inline]
    const fn suggest_port(&self, typo: &'static str, message: &mut Message) {
        let ((mut port, end), mut nearest) = (self.usable_ports(), Nearest::to(typo));
        while port < end {
            nearest.consider(self.name_of(port));
            port += 1;
        }
        if let Some(name) = nearest.name {
            message.text("did you mean ").code(name).text("?");
        } else {
            self.list_ports(message);
        }
    }

    /// The port must exist, and be an exit if it has a pattern or the node is a machine's.
    #[inline]
    #[track_caller]
    pub const fn has_port(&self, used: PortUse, has_pattern: bool) {
        let port = self.look_up(used);
        let needs_exit = self.in_machine() || has_pattern;
        if port != NO_PORT && (!needs_exit || port < end_of_exits(&self.ports)) {
            return;
        }
        let mut message = Message::new();
        match used {
            PortUse::Index(index) => {
                message
                    .text("port index ")
                    .number(index)
                    .text(" is out of range for ")
                    .code(self.name);
                message
                    .text(", whose outputs are 0 to ")
                    .number(port_count(&self.ports) as usize - 1);
                self.list_ports(message.help().text("in order, "));
            }
            PortUse::OtherExits => {
                self.list_ports(
                    message
                        .code(self.name)
                        .text(" has no exits for `_` to stand for")
                        .help(),
                );
            }
            PortUse::Name(name) if port == NO_PORT => {
                let lacks = if self.in_machine() {
                    " has no exit "
                } else {
                    " has no port "
                };
                self.suggest_port(name, message.code(self.name).text(lacks).code(name).help());
            }
            PortUse::Name(name) => {
                message
                    .code(name)
                    .text(" is not an exit of ")
                    .code(self.name);
                if self.in_machine() {
                    message.text(", and in a machine its events and subgraph ports lead nowhere");
                    message
                        .help()
                        .text("use an `if` rule, or put the state in a nested `graph`");
                } else {
                    message
                        .text(", so it has no payload")
                        .help()
                        .text("remove the pattern");
                }
            }
        }
        message.fail();
    }

    /// The instances of a pool share one node, so none of them can own a subgraph.
    #[inline]
    #[track_caller]
    pub const fn can_be_pooled(&self) {
        let first = PortGroup::Subgraphs.start(&self.ports);
        if first < port_count(&self.ports) {
            Message::new()
                .code(self.name)
                .text(" cannot be a pool, since its type has the subgraph port ")
                .code(self.name_of(first))
                .help()
                .text("put the state and what it owns in a nested `graph`, and pool that")
                .fail();
        }
    }

    /// Two ways of naming a port, both wired to `input`, must not be the same port.
    #[inline]
    #[track_caller]
    pub const fn are_distinct(&self, first: PortUse, second: PortUse, input: &str) {
        let port = self.look_up(first);
        if port == NO_PORT || port != self.look_up(second) {
            return;
        }
        let mut message = Message::new();
        message
            .text("duplicate wire `")
            .text(self.name)
            .text(".")
            .text(self.name_of(port));
        message
            .text(" -> ")
            .text(input)
            .text("`: it is also written as `");
        message
            .text(self.name)
            .text("[")
            .number(port as usize)
            .text("]`");
        message.help().text("remove one of them").fail();
    }

    /// Each exit must be among `covered`. `used` is every own port that is named at all.
    #[inline]
    #[track_caller]
    pub const fn covers_exits(&self, covered: &[PortUse], used: &[PortUse]) {
        let end = end_of_exits(&self.ports);
        // An unknown name has its own error, and is likely the exit that seems to be missing.
        if (!self.in_machine() && end <= FIRST_OWN_PORT + 1) || self.mentions(used, NO_PORT) {
            return;
        }
        let (mut port, mut missing, mut example) = (end, 0, "");
        while port > FIRST_OWN_PORT {
            port -= 1;
            if !self.mentions(covered, port) {
                (missing, example) = (missing + 1, self.name_of(port));
            }
        }
        if missing == 0 {
            return;
        }
        let (lacks, for_the_rest) = if self.in_machine() {
            (" has no unguarded rule for its exit", "._ -> halt;`")
        } else {
            (" has no wire for its exit", "._ -> ;`")
        };
        let (mut message, mut listed) = (Message::new(), 0);
        message
            .code(self.name)
            .text(lacks)
            .text(if missing == 1 { " " } else { "s " });
        while port < end {
            if !self.mentions(covered, port) {
                message.separator(listed, missing).code(self.name_of(port));
                listed += 1;
            }
            port += 1;
        }
        message
            .help()
            .text("add one such as `")
            .text(self.name)
            .text(".")
            .text(example);
        message
            .text(" -> halt;`, or `")
            .text(self.name)
            .text(for_the_rest);
        message.text(" for all that are left").fail();
    }

    #[inline]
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
#[inline]
#[track_caller]
pub const fn distinct_ports(type_name: &str, names: PortNames) -> PortNames {
    const GROUPS: [&str; 4] = ["an exit", "an event", "a subgraph", "a variant"];
    #[inline]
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
        let first = port_named(names, name);
        if first != port {
            let mut message = Message::new();
            message
                .code(type_name)
                .text(" has a duplicate port name: ")
                .code(name)
                .text(" is both ");
            message
                .text(group_of(ports, first))
                .text(" and ")
                .text(group_of(ports, port));
            message.help().text("rename one of them").fail();
        }
        port += 1;
    }
    names
}
