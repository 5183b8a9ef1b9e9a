//! The nodes that take no time: actions, conditions, choices and joins.

use super::plan::Plan;
use crate::code::Tokens;
use crate::emit::context::fields;
use crate::emit::tokens::only_if;
use crate::ir::{NodeId, NodeKind, Outlet};

fn is_branch(side: bool) -> impl Fn(&Outlet) -> bool {
    move |outlet| matches!(outlet, Outlet::Branch(branch) if *branch == side)
}

impl Plan<'_> {
    /// The methods that run each of them, and pass a disable through it.
    pub(super) fn instant_nodes(&self) -> Tokens {
        let nodes = (0..self.cx.item.nodes.len()).filter(|&node| !self.cx.node(node).is_state());
        let methods = nodes.map(|node| {
            let parameter = fields::parameter(self.cx, node);
            let run = self.method(
                &self.name("run", node),
                &parameter,
                &code!(),
                &self.run(node),
            );
            let disable = only_if(self.wiring.holds_state[node], || {
                let name = self.name("disable_through", node);
                self.method(&name, &code!(), &code!(), &self.disable_through(node))
            });
            code!(#run #disable)
        });
        methods.collect()
    }

    fn run(&self, node: NodeId) -> Tokens {
        // The parameters are in scope only for the node's own code, and not for that of its wires.
        let (bind, names) = fields::bind_by_name(self.cx, node);
        let embed = self.cx.embed().under(names);
        match &self.cx.node(node).kind {
            NodeKind::Action(block) => {
                let block = self.block_with_states(&embed, block);
                let next = self.fire_port(node, |_| true);
                code!({ #bind #block } #next)
            }
            NodeKind::Condition(test) => {
                let test = embed.shared(test);
                let [yes, no] = [true, false].map(|side| self.fire_port(node, is_branch(side)));
                code!(if { #bind #test } { #yes } else { #no })
            }
            NodeKind::Computed {
                exit: written,
                value,
            } => {
                let expression = embed.expr(&code!(__rt::run(|| -> #written { #value })));
                let value = self.with_states(&embed, value, expression);
                let (checked, fire) =
                    (self.cx.types.of_node(node).exit(), self.fire_own_port(node));
                code! {
                    let exit: #checked = { #bind #value };
                    let port = __rt::exit_port(&exit);
                    let mut exit = __rt::Some(exit);
                    #fire
                }
            }
            _ => self.fire_port(node, |_| true),
        }
    }

    /// In port order.
    fn disable_through(&self, node: NodeId) -> Tokens {
        match &self.cx.node(node).kind {
            NodeKind::Condition(_) => Tokens::from_iter(
                [true, false].map(|side| self.disable_port(node, is_branch(side))),
            ),
            NodeKind::Computed { .. } => {
                let (ports, disable) = (
                    self.cx.types.of_node(node).ports(),
                    self.disable_own_port(node),
                );
                code!(for port in __rt::FIRST_OWN_PORT..const { __rt::end_of_exits(&#ports) } { #disable })
            }
            _ => self.disable_port(node, |_| true),
        }
    }
}
