//! What follows from how states lie inside blocks.

use super::code::{Entry, NodeId};
use super::item::Item;
use super::machine::{Origin, Rule};
use super::node::Node;

/// What is known of something before the machine runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Certainty {
    Never,
    Sometimes,
    Always,
}

impl Item {
    /// The states directly inside `block`, or at the top level.
    pub fn children_of(&self, block: Option<NodeId>) -> impl Iterator<Item = NodeId> {
        let is_child = move |node: &Node| node.parent == block && node.is_state();
        (0..self.nodes.len()).filter(move |&node| is_child(&self.nodes[node]))
    }

    /// The blocks around `node`, innermost first.
    pub fn ancestors(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(self.nodes[node].parent, |&block| self.nodes[block].parent)
    }

    /// Whether `node` is `outer`, or inside it at any depth.
    pub fn is_within(&self, node: NodeId, outer: NodeId) -> bool {
        node == outer || self.contains(Some(outer), node)
    }

    /// Whether `node` is inside `block` at any depth. `None` is the machine, which contains all.
    pub fn contains(&self, block: Option<NodeId>, node: NodeId) -> bool {
        block.is_none_or(|block| self.ancestors(node).any(|outer| outer == block))
    }

    pub fn has_blocks(&self) -> bool {
        self.nodes.iter().any(Node::is_block)
    }

    /// The innermost block that is not parallel and that contains `source` and all of `targets`.
    pub fn scope(&self, source: NodeId, targets: &[Entry]) -> Option<NodeId> {
        self.ancestors(source).find(|&block| {
            let contains = |target: &Entry| self.contains(Some(block), target.node);
            !self.nodes[block].is_parallel && targets.iter().all(contains)
        })
    }

    /// Whether `node` is active whenever `state` is.
    pub fn is_active_with(&self, node: NodeId, state: NodeId) -> Certainty {
        if !self.nodes[node].is_state() {
            return Certainty::Never;
        }
        let mut certainty = Certainty::Always;
        for outer in std::iter::once(node).chain(self.ancestors(node)) {
            if self.is_within(state, outer) {
                break;
            }
            let parent = self.nodes[outer].parent;
            if !parent.is_some_and(|parent| self.nodes[parent].is_parallel) {
                if self.contains(parent, state) {
                    return Certainty::Never;
                }
                certainty = Certainty::Sometimes;
            }
        }
        certainty
    }
}

impl Rule {
    /// The nodes that it is tried in.
    pub fn sources(&self, item: &Item) -> Vec<NodeId> {
        match &self.from {
            Origin::Start => Vec::new(),
            Origin::States(states) => states.clone(),
            Origin::Any { except } => (item.children_of(self.written_in))
                .filter(|node| !except.contains(node))
                .collect(),
            Origin::Exit(node, _) | Origin::Choice(node) => vec![*node],
        }
    }

    /// Whether all that it does in `state`, when it holds, is hide the later `_` rules.
    ///
    /// That is so of a `_` rule without `on` while all of its targets are active.
    pub fn idles_in(&self, item: &Item, state: NodeId) -> Certainty {
        if !self.may_idle() {
            return Certainty::Never;
        }
        let targets = self.targets().iter();
        let active = targets.map(|target| item.is_active_with(target.node, state));
        active.min().unwrap_or(Certainty::Never)
    }
}
