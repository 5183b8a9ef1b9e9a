//! Passing through a choice.

use super::plan::Plan;
use crate::code::Tokens;
use crate::emit::context::fields;
use crate::ir::{NodeId, NodeKind};
use crate::lower::machine::{Kind, Site};

impl Plan<'_> {
    pub fn choices(&self) -> Tokens {
        let nodes = 0..self.cx.item.nodes.len();
        let choices = nodes.filter(|&node| self.cx.node(node).is_choice());
        choices.map(|node| self.choice(node)).collect()
    }

    fn choice(&self, node: NodeId) -> Tokens {
        let (declaration, site) = (self.cx.node(node), Site::Choice(node));
        let (bind, names) = fields::bind_by_name(self.cx, node);
        let rules = if let NodeKind::Computed { exit, value } = &declaration.kind {
            let embed = self.among_blocks(declaration.parent, &code!(&mut));
            let value = embed.under(names.clone()).lasting(value);
            let rules = self.exit_rules(node, site, names);
            // The second type is the same, but gives no second error if it is no exit type.
            let checked = self.cx.types.of_node(node).exit();
            code!(let exit: #exit = #value; let exit: #checked = exit; #rules __rt::Step::Ran)
        } else {
            self.on_arrival(self.lowered.rules.of(node, Kind::Polled), site, names)
        };
        let (hooks, parameter) = (self.hooks_parameter(), fields::parameter(self.cx, node));
        let body = code!(#bind #rules);
        self.step_method(&self.name("choose", node), &code!(#hooks #parameter), &body)
    }
}
