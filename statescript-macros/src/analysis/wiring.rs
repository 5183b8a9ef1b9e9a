//! The shape of a graph: its update order, its owners, its deferred aborts and its disable marks.

use crate::ir::{Code, Graph, Item, Node, NodeId, NodeKind, Outlet, Source, Target};
use crate::sorted_set::SortedSet;
use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

/// A wire statement's index, and that of one of its targets.
pub type Link = (usize, usize);

pub struct Wiring<'a> {
    pub item: &'a Item,
    pub graph: &'a Graph,
    /// The statements whose source is `start`.
    pub from_start: Vec<usize>,
    /// For each node, the statements whose source it is.
    pub from_node: Vec<Vec<usize>>,
    /// For each node, the statement of each input or restart wire that reaches it.
    pub inputs: Vec<Vec<usize>>,
    /// Every node after all that lead to it, and otherwise as early as its declaration allows.
    pub sorted: Vec<NodeId>,
    /// For each node, whether it is a state or a join or leads to one, so that a disable matters.
    pub holds_state: Vec<bool>,
    /// The wires that must remember whether they started their target, numbered.
    pub marks: HashMap<Link, usize>,
    /// The wires into joins, which remember whether they have arrived. They are numbered after the
    /// marks, since one set holds both.
    pub arrivals: HashMap<Link, usize>,
}

impl<'a> Wiring<'a> {
    pub fn of(item: &'a Item, graph: &'a Graph) -> Self {
        let count = item.nodes.len();
        let mut wiring = Self {
            item,
            graph,
            from_start: Vec::new(),
            from_node: vec![Vec::new(); count],
            inputs: vec![Vec::new(); count],
            sorted: Vec::new(),
            holds_state: item.nodes.iter().map(remembers).collect(),
            marks: HashMap::new(),
            arrivals: HashMap::new(),
        };
        for (index, wire) in graph.wires.iter().enumerate() {
            match wire.source {
                Source::Start => wiring.from_start.push(index),
                Source::Node(node, _) => wiring.from_node[node].push(index),
            }
            for (_, target) in entered(graph, index) {
                wiring.inputs[target].push(index);
            }
        }
        wiring.sorted = wiring.sort();
        for &node in wiring.sorted.iter().rev() {
            let leads_to_state = wiring.successors(node).any(|next| wiring.holds_state[next]);
            wiring.holds_state[node] |= leads_to_state;
        }
        // A node with one input was started through it or not at all, so only others need marks.
        let is_marked = |node: NodeId| wiring.inputs[node].len() > 1 && wiring.holds_state[node];
        wiring.marks = wiring.number_links(&is_marked, 0);
        let is_join = |node: NodeId| matches!(item.nodes[node].kind, NodeKind::Join);
        wiring.arrivals = wiring.number_links(&is_join, wiring.marks.len());
        wiring
    }

    /// The size of the set that holds the marks and the arrivals.
    pub fn mark_count(&self) -> usize {
        self.marks.len() + self.arrivals.len()
    }

    /// The nodes that the statement's input and restart wires reach, with their places among its
    /// targets.
    pub fn entered(&self, wire: usize) -> impl Iterator<Item = (usize, NodeId)> + use<'a> {
        entered(self.graph, wire)
    }

    fn successors(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        let entered = self.from_node[node]
            .iter()
            .flat_map(|&wire| self.entered(wire));
        entered.map(|(_, target)| target)
    }

    /// Again and again, the first-declared state that no remaining state leads to.
    fn sort(&self) -> Vec<NodeId> {
        let is_from_node =
            |wire: &&usize| matches!(self.graph.wires[**wire].source, Source::Node(..));
        let mut waiting: Vec<usize> = (self.inputs.iter())
            .map(|inputs| inputs.iter().filter(is_from_node).count())
            .collect();
        // Actions and conditions go first, so that they never hold a state back.
        let priority = |node: NodeId| Reverse((self.item.nodes[node].is_state(), node));
        let mut ready: BinaryHeap<_> = (0..waiting.len())
            .filter(|&node| waiting[node] == 0)
            .map(priority)
            .collect();
        let mut sorted = Vec::with_capacity(waiting.len());
        while let Some(Reverse((_, node))) = ready.pop() {
            sorted.push(node);
            for next in self.successors(node) {
                waiting[next] -= 1;
                if waiting[next] == 0 {
                    ready.push(priority(next));
                }
            }
        }
        sorted
    }

    /// The states in the order that an update visits them.
    pub fn update_order(&self) -> Vec<NodeId> {
        let states = self.sorted.iter().copied();
        states
            .filter(|&node| self.item.nodes[node].is_state())
            .collect()
    }

    /// Numbers the input and restart wires that reach the `chosen` nodes, in written order.
    fn number_links(&self, chosen: &dyn Fn(NodeId) -> bool, first: usize) -> HashMap<Link, usize> {
        let mut numbers = HashMap::new();
        for wire in 0..self.graph.wires.len() {
            for (at, target) in self.entered(wire) {
                if chosen(target) {
                    numbers.insert((wire, at), first + numbers.len());
                }
            }
        }
        numbers
    }

    /// The nodes reached from the statements `first`, through the targets that `follow` gives.
    fn reach(
        &self,
        first: &[usize],
        follow: &dyn Fn(usize, &Target) -> Option<NodeId>,
    ) -> Vec<bool> {
        let mut reached = vec![false; self.item.nodes.len()];
        let mut wires = first.to_vec();
        while let Some(wire) = wires.pop() {
            for node in self.graph.wires[wire]
                .targets
                .iter()
                .filter_map(|target| follow(wire, target))
            {
                if !std::mem::replace(&mut reached[node], true) {
                    wires.extend(&self.from_node[node]);
                }
            }
        }
        reached
    }

    /// The states that only the owner's `subgraph` port leads to.
    pub fn owned_by(&self, owner: NodeId) -> Vec<NodeId> {
        let is_subgraph = |wire: usize| {
            let source = &self.graph.wires[wire].source;
            matches!(source, Source::Node(node, Outlet::Subgraph) if *node == owner)
        };
        let subgraph: Vec<usize> = self.from_node[owner]
            .iter()
            .copied()
            .filter(|&wire| is_subgraph(wire))
            .collect();
        if subgraph.is_empty() {
            return Vec::new();
        }
        let behind = self.reach(&subgraph, &|_, target| entry(target));
        let otherwise = self.reach(&self.from_start, &|wire, target| {
            entry(target).filter(|_| !is_subgraph(wire))
        });
        let is_owned =
            |&node: &NodeId| behind[node] && !otherwise[node] && self.item.nodes[node].is_state();
        (0..behind.len()).filter(is_owned).collect()
    }

    /// For each statement, whether all that it leads to are actions and conditions, with no block
    /// on the way that `touches_states`.
    pub fn harmless_wires(&self, touches_states: impl Fn(&Code) -> bool) -> Vec<bool> {
        let mut harmless = vec![false; self.graph.wires.len()];
        let mut harmless_nodes = vec![false; self.item.nodes.len()];
        for &node in self.sorted.iter().rev() {
            for &index in &self.from_node[node] {
                let wire = &self.graph.wires[index];
                let is_harmless = |target| entry(target).is_some_and(|next| harmless_nodes[next]);
                harmless[index] = wire.targets.iter().all(is_harmless)
                    && !(wire.block.iter()).any(|block| touches_states(&block.stream()));
            }
            let is_harmless = match &self.item.nodes[node].kind {
                NodeKind::Action(block) => !touches_states(&block.stream()),
                NodeKind::Computed { value, .. } => !touches_states(value),
                kind => matches!(kind, NodeKind::Condition(_)),
            };
            harmless_nodes[node] =
                is_harmless && self.from_node[node].iter().all(|&wire| harmless[wire]);
        }
        harmless
    }

    /// Whether an abort of `victim` by this statement lies on a loop of wires.
    pub fn is_deferred(&self, wire: usize, victim: NodeId) -> bool {
        let Source::Node(source, _) = self.graph.wires[wire].source else {
            return false;
        };
        let any_node = |_, target: &Target| affected(target);
        source == victim || self.reach(&self.from_node[victim], &any_node)[source]
    }

    /// The `chosen` nodes, and those from which wires of any kind lead to one.
    pub fn leading_to(&self, chosen: impl Fn(NodeId) -> bool) -> SortedSet<NodeId> {
        let mut sources = vec![Vec::new(); self.item.nodes.len()];
        for wire in &self.graph.wires {
            if let Source::Node(source, _) = wire.source {
                let targets = wire.targets.iter().filter_map(affected);
                targets.for_each(|target| sources[target].push(source));
            }
        }
        let mut waiting: Vec<_> = (0..sources.len()).filter(|&node| chosen(node)).collect();
        let mut found = SortedSet::new();
        while let Some(node) = waiting.pop() {
            if found.insert(node) {
                waiting.extend(&sources[node]);
            }
        }
        found
    }
}

fn remembers(node: &Node) -> bool {
    node.is_state() || matches!(node.kind, NodeKind::Join)
}

fn entry(target: &Target) -> Option<NodeId> {
    match target {
        Target::Enter(entry) | Target::Restart(entry) => Some(entry.node),
        Target::Abort(..) | Target::Halt(_) => None,
    }
}

fn affected(target: &Target) -> Option<NodeId> {
    match target {
        Target::Abort(node, _) => Some(*node),
        other => entry(other),
    }
}

fn entered(graph: &Graph, wire: usize) -> impl Iterator<Item = (usize, NodeId)> {
    let targets = graph.wires[wire].targets.iter().enumerate();
    targets.filter_map(|(at, target)| Some((at, entry(target)?)))
}
