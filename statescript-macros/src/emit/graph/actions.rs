//! The code that runs on a wire: actions, conditions and `do` blocks.

use super::Plan;
use crate::emit::embed::Embed;
use crate::emit::fields;
use crate::emit::mentions::Mentions;
use crate::emit::tokens::{number, numbered, only_if};
use crate::ir::{Block, NodeId, NodeKind, Outlet};
use proc_macro2::TokenStream;
use std::collections::BTreeMap;

fn is_branch(side: bool) -> impl Fn(&Outlet) -> bool {
    move |outlet| matches!(outlet, Outlet::Branch(branch) if *branch == side)
}

impl Plan<'_> {
    /// A block in which a state's name is an `Option` of its value.
    pub(super) fn block_with_states(&self, embed: &Embed, block: &Block) -> TokenStream {
        let mentions = Mentions::of(&block.stream());
        let named = mentions
            .variables()
            .filter_map(|name| self.states_by_name.get(name).copied());
        let (mut bindings, mut pools) = (TokenStream::new(), BTreeMap::<_, Vec<NodeId>>::new());
        for node in named.filter(|&node| {
            embed.means_state(&mentions, &self.cx.node(node).name) && !self.cx.is_stub
        }) {
            let name = &self.cx.node(node).name;
            let rank = number(self.storage.rank(node));
            if self.cx.node(node).has_value() {
                pools
                    .entry(&self.storage.pool(node).field)
                    .or_default()
                    .push(node);
            } else {
                bindings.extend(code! {
                    let unit = &mut ();
                    let #name = g.nodes.active.has(#rank).then_some(unit);
                    let _ = &#name;
                });
            }
        }
        let catch_up: TokenStream = pools
            .values()
            .map(|nodes| Self::catch_up_for(self.storage.pool(nodes[0])))
            .collect();
        for (field, nodes) in pools {
            let names: Vec<_> = nodes.iter().map(|&node| &self.cx.node(node).name).collect();
            let ranks = nodes.iter().map(|&node| number(self.storage.rank(node)));
            let places = nodes.iter().map(|&node| self.storage.place(node));
            let unwrap = only_if(
                self.cx.node(nodes[0]).has_fields(),
                || code!(.map(|state| state.map(|state| &mut state.0))),
            );
            bindings.extend(code! {
                let states = [#((g.nodes.active.has(#ranks), #places)),*];
                let [#(mut #names),*] = g.nodes.#field.values_mut(states)#unwrap;
                #(let _ = &mut #names;)*
            });
        }
        let block = embed.block(block);
        if bindings.is_empty() {
            block
        } else {
            code!({ #catch_up #bindings #block })
        }
    }

    /// The methods that run each action and condition, and pass a disable through it.
    pub(super) fn stateless_nodes(&self) -> TokenStream {
        let mut methods = TokenStream::new();
        for (node, declaration) in self
            .cx
            .item
            .nodes
            .iter()
            .enumerate()
            .filter(|(_, node)| !node.is_state())
        {
            // The parameters are in scope only for the node's own code, and not for that of its
            // wires.
            let (bind, names) = fields::bind_by_name(self.cx, node);
            let embed = self.cx.embed().under(names);
            let (run, disable) = match &declaration.kind {
                NodeKind::Action(block) => {
                    let block = self.block_with_states(&embed, block);
                    let next = self.fire_port(node, |_| true);
                    (
                        code!({ #bind #block } #next),
                        self.disable_port(node, |_| true),
                    )
                }
                NodeKind::Condition(test) => {
                    let test = embed.shared(test);
                    let [yes, no] = [true, false].map(|side| self.fire_port(node, is_branch(side)));
                    let disable =
                        [true, false].map(|side| self.disable_port(node, is_branch(side)));
                    (
                        code!(if { #bind #test } { #yes } else { #no }),
                        disable.into_iter().collect(),
                    )
                }
                _ => continue,
            };
            methods.extend(self.method(
                &numbered("run", node),
                &fields::parameter(self.cx, node),
                &run,
            ));
            methods.extend(only_if(self.wiring.holds_state[node], || {
                self.method(&numbered("disable_through", node), &code!(), &disable)
            }));
        }
        methods
    }
}
