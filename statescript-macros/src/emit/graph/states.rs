//! What the runtime is told of each state: where it is stored, its hooks, and its wires.

use super::groups::Group;
use super::plan::Plan;
use super::storage::{Borrow, Store};
use crate::analysis::Mentions;
use crate::code::Tokens;
use crate::emit::context::embed::Embed;
use crate::emit::context::fields;
use crate::emit::tokens::{ident, number, only_if};
use crate::ir::{Hook, Hooks, Node, NodeId, NodeKind, Outlet};
use crate::sorted_set::SortedSet;

impl Plan<'_> {
    /// A method for each group that puts a new value in its room. The value is gone from the stack
    /// before its hooks run, which may start items nested in it.
    pub(super) fn builders(&self) -> Tokens {
        let (this, context, nodes) = (&self.cx.this, &self.cx.context_type, self.storage.ty());
        let groups = self.groups.all.iter();
        let builders = groups.filter(|group| is_built(self.cx.node(group.members[0]))).map(|group| {
            let name = self.name("build", group.members[0]);
            let rank = only_if(group.is_shared(), || code!(rank: usize,));
            let arguments = fields::parameter(self.cx, group.members[0]);
            let fill = group.call("fill", &Borrow::mutable(code!(nodes)), &group.select(|node| self.value(node)));
            code! {
                #[inline]
                fn #name(&mut #this, nodes: &mut #nodes, ctx: &mut #context, #rank #arguments) { #fill; }
            }
        });
        builders.collect()
    }

    pub(super) fn call_builder(&self, node: NodeId) -> Tokens {
        let (this, group) = (self.cx.vars(), self.groups.of(node));
        let (name, arguments) = (self.name("build", group.members[0]), self.arguments(node));
        let rank = group
            .is_shared()
            .then(|| number(self.storage.rank(node)))
            .into_iter();
        only_if(
            is_built(self.cx.node(node)),
            || code!(#this.#name(pass.nodes, ctx, #(#rank,)* #arguments);),
        )
    }

    fn value(&self, node: NodeId) -> Tokens {
        let value = fields::build_value(self.cx, node);
        match &self.cx.node(node).kind {
            NodeKind::Watch(test) => {
                let test = self.cx.embed().shared(test);
                code!(__rt::Watch(#test))
            }
            NodeKind::Inline { .. } => code!(__rt::Fields::new(#value)),
            _ => code!(#value),
        }
    }

    /// For each group, the type of its address and the impl that goes by it.
    pub(super) fn state_impls(&self) -> Tokens {
        let (context, nodes) = (&self.cx.context_type, self.storage.ty());
        let impls = self.groups.all.iter().map(|group| {
            let (address, first) = (&group.address_type, self.cx.node(group.members[0]));
            let header = self
                .cx
                .impl_for_vars(&code!(__rt::WiredState<#address, #nodes, #context>));
            let mut methods = Vec::from(self.hooks(group));
            methods.extend(self.ports(group).into_iter().chain([self.owned(group)]));
            methods.retain(|(_, method)| !method.is_empty());
            let reads = (group.members.iter()).any(|&node| reads_at_exit(self.cx.node(node)));
            let any_in =
                |set: &SortedSet<NodeId>| group.members.iter().any(|node| set.contains(node));
            let facts = [
                ("deferring_wires", any_in(&self.program.deferring)),
                ("deferred_abort", any_in(&self.program.deferred_victims)),
                ("borrower", any_in(&self.program.lent)),
                ("type", first.is_typed()),
                ("fields", first.has_fields()),
                ("reading_exit", reads),
            ];
            let parts = facts
                .into_iter()
                .filter_map(|(part, has)| has.then_some(part));
            let alias = group.declare_address(parts.chain(methods.iter().map(|(part, _)| *part)));
            let (methods, whereabouts) = (
                methods.iter().map(|(_, method)| method),
                self.whereabouts(group),
            );
            code!(#header { #(#methods)* #whereabouts } #alias)
        });
        impls.collect()
    }

    fn whereabouts(&self, group: &Group) -> Tokens {
        let (Store { ty, field, .. }, nodes) = (group.store, self.storage.ty());
        let (fit, parameter) = (self.cx.fit(group.members[0], ty), group.parameter());
        let room = match group.is_pool() {
            true => code!(__rt::Pool::room(&mut nodes.#field, node.instance)),
            false => group.room(&Borrow::mutable(code!(nodes))),
        };
        let pool = only_if(group.is_pool(), || {
            code! {
                #[inline]
                fn __pool<'__n>(nodes: &'__n mut #nodes) -> __rt::Option<__rt::Instances<'__n, #ty>> {
                    __rt::Some(__rt::Pool::instances(&mut nodes.#field))
                }
            }
        });
        code! {
            type Fit = #fit;
            #pool
            #[inline(always)]
            fn __room<'__n>(nodes: &'__n mut #nodes, #parameter) -> &'__n mut <#ty as __rt::State>::Room {
                #room
            }
        }
    }

    fn owned(&self, group: &Group) -> Part {
        let owned = |node: NodeId| self.program.last_calls[node].clone();
        let is_owner = group.members.iter().any(|&node| !owned(node).is_empty());
        let method = only_if(is_owner, || {
            let (set, parameter) = (self.storage.set_type(), group.parameter());
            let owned = group.select(|node| self.storage.set(owned(node)));
            code!(#[inline] fn __owned(#parameter) -> #set { #owned })
        });
        ("owned", method)
    }

    /// The names that a state's inline hooks see, given the local `value`.
    fn within(&self, node: NodeId) -> Embed<'_> {
        let declaration = self.cx.node(node);
        let value = match declaration.is_typed() {
            true => code!(&mut *value),
            false => code!(&mut value.0),
        };
        (self.cx.embed()).state(&declaration.name, declaration.has_value().then_some(value))
    }

    fn hooks(&self, group: &Group) -> [Part; 4] {
        let (this, context) = (&self.cx.this, &self.cx.context_type);
        let (ty, parameter) = (&group.store.ty, group.parameter());
        let method = |part, rest: Tokens, output: Tokens, body: Tokens| {
            let name = ident(&format!("__{part}"));
            let method = code! {
                #[inline]
                fn #name(&mut #this, ctx: &mut #context, #parameter, value: &mut #ty, #rest) #output { #body }
            };
            (part, only_if(!body.is_empty(), || method))
        };
        let hook = |node: NodeId, which: fn(&Hooks) -> &Option<Hook>, argument: Tokens| {
            self.within(node)
                .hook(which(self.cx.node(node).hooks()).as_ref(), argument)
        };
        let enter = group.each(|node| hook(node, |hooks| &hooks.enter, code!(())));
        let exit = group.each(|node| hook(node, |hooks| &hooks.exit, code!(reason)));
        let update = group.each(|node| match &self.cx.node(node).kind {
            NodeKind::Watch(test) => {
                let test = self.cx.embed().shared(test);
                code!(value.0 = #test;)
            }
            _ => hook(node, |hooks| &hooks.update, code!(dt)),
        });
        let has_check = group.members.iter().any(|&node| self.check(node).is_some());
        let check = only_if(has_check, || {
            group.select(|node| self.check(node).unwrap_or(code!(__rt::None)))
        });
        let checked = code!(-> __rt::Option<<#ty as __rt::State>::Exit>);
        [
            method("enter", code!(), code!(), enter),
            method("update", code!(dt: __rt::Duration), code!(), update),
            method("check", code!(), checked, check),
            method("exit", code!(reason: __rt::Reason), code!(), exit),
        ]
    }

    fn check(&self, node: NodeId) -> Option<Tokens> {
        match &self.cx.node(node).kind {
            NodeKind::Inline { check, .. } => Some(self.within(node).check(check.as_ref()?)),
            NodeKind::Until(test) => {
                let test = self.cx.embed().shared(test);
                Some(code!(if #test { __rt::Some(__rt::Done::Done) } else { __rt::None }))
            }
            _ => None,
        }
    }

    fn ports(&self, group: &Group) -> [Part; 6] {
        let (ty, parameter) = (&group.store.ty, group.parameter());
        let method = |part, rest: Tokens, body: Tokens| {
            let (name, rest) = (ident(&format!("__{part}")), code!(#parameter, #rest));
            (
                part,
                only_if(!body.is_empty(), || {
                    self.method(&name, &rest, &code!(), &body)
                }),
            )
        };
        let is_activation: IsPort = |outlet| matches!(outlet, Outlet::OnActivate);
        let is_deactivation: IsPort = |outlet| matches!(outlet, Outlet::OnDeactivate(_));
        let is_abort: IsPort = |outlet| matches!(outlet, Outlet::OnAbort);
        let is_subgraph: IsPort = |outlet| matches!(outlet, Outlet::Subgraph);
        let fire = |ports: &[IsPort]| {
            group.each(|node| {
                ports
                    .iter()
                    .map(|port| self.fire_port(node, port))
                    .collect()
            })
        };
        let disable_common = group.each(|node| {
            let signals = [is_activation, is_deactivation, is_abort];
            let signals = Tokens::from_iter(signals.map(|port| self.disable_port(node, port)));
            let signals = only_if(!signals.is_empty(), || code!(if all { #signals }));
            let subgraph = self.disable_port(node, is_subgraph);
            code!(#signals #subgraph)
        });
        let own_port = code!(port: u16, mut exit: __rt::Option<<#ty as __rt::State>::Exit>);
        let (on_activate, on_deactivate) = (
            fire(&[is_activation, is_subgraph]),
            fire(&[is_deactivation]),
        );
        let disable_own = group.each(|node| self.disable_own_port(node));
        [
            method("on_activate", code!(), on_activate),
            method("on_deactivate", code!(reason: __rt::Reason), on_deactivate),
            method("on_abort", code!(), fire(&[is_abort])),
            method(
                "fire",
                own_port,
                group.each(|node| self.fire_own_port(node)),
            ),
            method("disable_common", code!(all: bool), disable_common),
            method("disable_own", code!(port: u16), disable_own),
        ]
    }
}

/// One of the things that the runtime's `Parts` lists, with its method. That is empty if it has none.
type Part = (&'static str, Tokens);

type IsPort = fn(&Outlet) -> bool;

/// Whether there is anything in its room.
fn is_built(node: &Node) -> bool {
    node.has_value() || matches!(node.kind, NodeKind::Watch(_))
}

fn reads_at_exit(node: &Node) -> bool {
    let hook = node.hooks().exit.as_ref();
    node.is_typed() && hook.is_some_and(|hook| Mentions::of(&hook.block.stream()).has(&node.name))
}
