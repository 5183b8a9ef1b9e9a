//! A hash of a machine's definition, which a server and its clients must agree on.
//!
//! It travels in replicas, so a change to what is hashed parts old builds from new ones.

use crate::ir::{
    Code, Delay, Destination, Entry, Item, Machine, NodeId, Origin, OwnPort, Resume, Rule,
};
use crate::names::plain;
use proc_macro2::{Delimiter, TokenTree};

/// Covers the names, the rules' triggers and targets, and the jumps. Hooks, `do` blocks, arguments
/// and states' values are left out, so that a client may be built with its own.
pub fn of(item: &Item, machine: &Machine) -> u32 {
    let mut hash = Fnv::new();
    hash.word(&plain(&item.header.name));
    if item.header.options.timed.is_some() {
        hash.word("#timed");
    }
    for node in &item.nodes {
        hash.word(if node.is_state() { "#state" } else { "#choice" });
        hash.word(&plain(&node.name));
        hash.nodes_if_any("#within", node.parent.as_slice());
        if node.is_parallel {
            hash.word("#parallel");
        }
    }
    for rule in &machine.rules {
        hash.rule(rule);
    }
    for jump in &machine.jumps {
        hash.nodes("#jump", &[jump.to.node]);
        hash.resume(&jump.to);
        hash.word(&plain(&jump.keyword));
    }
    hash.0
}

/// 32-bit FNV-1a. The standard hashers may differ between releases of Rust.
struct Fnv(u32);

impl Fnv {
    fn new() -> Self {
        Self(0x811c_9dc5)
    }

    fn word(&mut self, word: &str) {
        // No text has this byte, so it keeps words apart.
        for byte in word.bytes().chain([0xff]) {
            self.0 = (self.0 ^ u32::from(byte)).wrapping_mul(0x0100_0193);
        }
    }

    fn nodes(&mut self, role: &str, nodes: &[NodeId]) {
        self.word(role);
        nodes.iter().for_each(|node| self.word(&node.to_string()));
    }

    /// A form that a machine does not use adds nothing, so that older fingerprints stay as they are.
    fn nodes_if_any(&mut self, role: &str, nodes: &[NodeId]) {
        if !nodes.is_empty() {
            self.nodes(role, nodes);
        }
    }

    fn resume(&mut self, entry: &Entry) {
        match entry.resume {
            Some(Resume::Shallow) => self.nodes("#resume", &[entry.node]),
            Some(Resume::Deep) => self.nodes("#resume_deep", &[entry.node]),
            None => {}
        }
    }

    fn rule(&mut self, rule: &Rule) {
        if matches!(rule.from, Origin::Start | Origin::Any { .. }) {
            self.nodes_if_any("#written_in", rule.written_in.as_slice());
        }
        match &rule.from {
            Origin::Start => self.word("#start"),
            Origin::States(states) => self.nodes("#from", states),
            Origin::Choice(choice) => self.nodes("#from", &[*choice]),
            Origin::Any { except } => self.nodes("#except", except),
            Origin::Exit(state, port) => {
                self.nodes("#exit", &[*state]);
                if let OwnPort::Named(name, _) = port {
                    self.word(&plain(name));
                }
            }
        }
        match &rule.to {
            Some(Destination::Node(entry)) => self.nodes("#to", &[entry.node]),
            Some(Destination::Several(entries)) => {
                let nodes: Vec<_> = entries.iter().map(|entry| entry.node).collect();
                self.nodes("#to", &nodes);
            }
            Some(Destination::Halt(_)) => self.word("#halt"),
            None => {}
        }
        rule.targets().iter().for_each(|entry| self.resume(entry));
        for test in &rule.tests {
            self.nodes(
                if test.is_negated { "#not_in" } else { "#in" },
                &[test.state],
            );
        }
        if rule.defer.is_some() {
            self.word("#defer");
        }
        let computed_delay = match &rule.after {
            Some(Delay::Literal { nanos, .. }) => {
                self.word(&format!("#after {nanos}"));
                None
            }
            Some(Delay::Expr(delay)) => Some(delay),
            None => None,
        };
        let triggers = [
            ("#on", rule.on.as_ref()),
            ("#after", computed_delay),
            (
                if rule.is_sustained { "#while" } else { "#if" },
                rule.guard.as_ref(),
            ),
        ];
        for (role, code) in triggers {
            if let Some(code) = code {
                self.word(role);
                self.code(code.clone());
            }
        }
    }

    /// Token by token, since the text of a whole stream depends on its spacing.
    fn code(&mut self, code: Code) {
        for token in code {
            let TokenTree::Group(group) = token else {
                self.word(&token.to_string());
                continue;
            };
            let (open, close) = match group.delimiter() {
                Delimiter::Parenthesis => ("(", ")"),
                Delimiter::Bracket => ("[", "]"),
                Delimiter::Brace => ("{", "}"),
                Delimiter::None => ("", ""),
            };
            self.word(open);
            self.code(group.stream());
            self.word(close);
        }
    }
}
