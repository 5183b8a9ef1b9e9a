//! What is left of an item that has errors.

use super::item::{Body, Item};
use crate::names::{is_declared_by, plain};

impl Item {
    /// Keeps the header, input, vars, nodes and jump keywords, each name once, and nothing else.
    ///
    /// Only names and types can be relied on: code may be empty, and a jump's target out of range.
    pub fn into_stub(mut self) -> Self {
        self.update = None;
        self.pull = None;
        let item = plain(&self.header.name);
        self.header
            .options
            .state_enum
            .take_if(|name| is_declared_by(&item, name));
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
            node.params.retain(|param| seen.insert(plain(&param.name)));
        }
        self
    }
}
