//! The states whose values a piece of user's code can name.

use super::plan::Plan;
use crate::code::Tokens;
use crate::emit::context::embed::Embed;
use crate::ir::{NodeId, Origin, Rule};

impl Plan<'_> {
    /// The names of `block` and of those around it. `borrow` is `&` or `&mut`.
    pub fn among_blocks(&self, block: Option<NodeId>, borrow: &Tokens) -> Embed<'_> {
        self.outwards(block).fold(self.cx.embed(), |embed, block| {
            let node = self.cx.node(block);
            let value = (node.has_value()).then(|| self.slot.block_value(block, borrow));
            embed.state(&node.name, value)
        })
    }

    /// The names that a state's own code sees. A leaf's value is in the binding `value`.
    pub fn within(&self, node: NodeId, borrow: &Tokens) -> Embed<'_> {
        let declaration = self.cx.node(node);
        if declaration.is_block() {
            return self.among_blocks(Some(node), borrow);
        }
        let value = (declaration.has_value()).then(|| self.slot.value(node, borrow));
        (self.among_blocks(declaration.parent, borrow)).state(&declaration.name, value)
    }

    /// Runs `body` with a leaf's `value` and `clock` bound. A block's need no binding.
    pub fn with_opened(&self, node: NodeId, borrow: &Tokens, body: Tokens) -> Tokens {
        if self.cx.node(node).is_block() {
            return body;
        }
        let (pattern, lane) = (self.slot.opened(node), self.slot.lane(Some(node), borrow));
        code!(if let #pattern = #lane { #body })
    }

    /// The names around a rule's code while its source is still active.
    pub fn in_place(&self, rule: &Rule, borrow: &Tokens, pattern: Option<Tokens>) -> Embed<'_> {
        let embed = match self.only_source(rule) {
            Some(source) => self.within(source, borrow),
            None => self.among_blocks(self.block_around(rule), borrow),
        };
        embed.under(pattern)
    }

    /// The rule's source, if it names one state.
    pub fn only_source(&self, rule: &Rule) -> Option<NodeId> {
        let source = match &rule.from {
            Origin::States(states) if states.len() == 1 => states[0],
            Origin::Exit(node, _) => *node,
            _ => return None,
        };
        self.cx.node(source).is_state().then_some(source)
    }

    /// The innermost block around all of the rule's sources.
    pub fn block_around(&self, rule: &Rule) -> Option<NodeId> {
        let item = self.cx.item;
        match &rule.from {
            Origin::Start | Origin::Any { .. } => rule.written_in,
            Origin::Exit(node, _) | Origin::Choice(node) => item.nodes[*node].parent,
            Origin::States(states) => (item.ancestors(states[0])).find(|&block| {
                states
                    .iter()
                    .all(|&state| item.contains(Some(block), state))
            }),
        }
    }

    /// `block` and those around it, innermost first.
    pub fn outwards(&self, block: Option<NodeId>) -> impl Iterator<Item = NodeId> {
        std::iter::successors(block, |&block| self.cx.node(block).parent)
    }
}
