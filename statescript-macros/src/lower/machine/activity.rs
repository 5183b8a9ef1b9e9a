//! Which tests of the active states can be decided before the machine runs.

use crate::ir::{Certainty, Item, NodeId, Rule};

/// What is known where a rule is tried. `None` is the machine.
#[derive(Clone, Copy, Debug)]
pub enum Focus {
    /// This state is active, and the machine is at rest.
    Active(Option<NodeId>),
    /// A transition is under way, and nothing inside this block is active.
    Empty(Option<NodeId>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Condition {
    Never,
    /// Each of these states is active or not, as its flag says. With none, it always holds.
    All(Vec<(NodeId, bool)>),
}

impl Focus {
    fn is_active(self, item: &Item, node: NodeId) -> Certainty {
        match self {
            _ if !item.nodes[node].is_state() => Certainty::Never,
            Self::Active(None) => Certainty::Sometimes,
            Self::Active(Some(state)) => item.is_active_with(node, state),
            Self::Empty(Some(block)) if item.is_within(block, node) => Certainty::Always,
            // A later region may not have been entered yet.
            Self::Empty(Some(block)) if !item.is_within(node, block) => {
                item.is_active_with(node, block).min(Certainty::Sometimes)
            }
            Self::Empty(_) => Certainty::Never,
        }
    }

    fn all(self, item: &Item, tests: impl Iterator<Item = (NodeId, bool)>) -> Condition {
        let mut open = Vec::new();
        for (node, is_wanted) in tests {
            match self.is_active(item, node) {
                Certainty::Sometimes => open.push((node, is_wanted)),
                known if (known == Certainty::Always) != is_wanted => return Condition::Never,
                _ => {}
            }
        }
        Condition::All(open)
    }

    /// When the tests after the rule's `in` hold.
    pub fn tests(self, item: &Item, rule: &Rule) -> Condition {
        let tests = rule.tests.iter();
        self.all(item, tests.map(|test| (test.state, !test.is_negated)))
    }

    /// When all that the rule does, if it holds, is hide the later `_` rules.
    pub fn idles(self, item: &Item, rule: &Rule) -> Condition {
        if !rule.may_idle() {
            return Condition::Never;
        }
        let targets = rule.targets().iter();
        self.all(item, targets.map(|target| (target.node, true)))
    }
}
