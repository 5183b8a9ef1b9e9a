//! What is left of an item that has errors.

use super::{Body, Item};

/// An item with its header, input, vars, nodes and jump keywords, each name once, and nothing else.
///
/// Only its names and types can be relied on. It has no wires, rules or `complete`, its code may be
/// empty, and a jump's target may be out of range.
pub type Stub = Item;

impl Item {
    pub fn into_stub(mut self) -> Stub {
        self.update = None;
        match &mut self.body {
            Body::Graph(graph) => {
                graph.wires.clear();
                graph.complete = None;
            }
            Body::Machine(machine) => {
                machine.rules.clear();
                machine.on_change = None;
            }
        }
        for node in &mut self.nodes {
            let mut seen = std::collections::HashSet::new();
            node.params
                .retain(|param| seen.insert(crate::names::plain(&param.name)));
        }
        self
    }
}
