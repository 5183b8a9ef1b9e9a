//! What the runtime is told of each state: where it is stored, its hooks, and its wires.

use super::groups::Group;
use super::plan::Plan;
use super::storage::Store;
use crate::analysis::Mentions;
use crate::emit::context::embed::Embed;
use crate::emit::context::fields;
use crate::emit::tokens::{ident, number, only_if};
use crate::ir::{Hook, Hooks, Node, NodeId, NodeKind, Outlet};
use crate::lower::graph::Pace;
use proc_macro2::TokenStream;

impl Plan<'_> {
    /// A method for each group that puts a new value in its room. The value is gone from the stack
    /// before its hooks run, which may start items nested in it.
    pub(super) fn builders(&self) -> TokenStream {
        let (this, context, nodes) = (&self.cx.this, &self.cx.context_type, self.storage.ty());
        let groups = self.groups.all.iter();
        let builders = groups.filter(|group| is_built(self.cx.node(group.members[0]))).map(|group| {
            let name = self.name("build", group.members[0]);
            let rank = only_if(group.is_shared(), || code!(rank: usize,));
            let arguments = fields::parameter(self.cx, group.members[0]);
            let fill = group.call("fill", &code!(&mut nodes), &group.select(|node| self.value(node)));
            code! {
                #[inline]
                fn #name(&mut #this, nodes: &mut #nodes, ctx: &mut #context, #rank #arguments) { #fill; }
            }
        });
        builders.collect()
    }

    pub(super) fn call_builder(&self, node: NodeId) -> TokenStream {
        let (this, group) = (&self.cx.this, self.groups.of(node));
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

    fn value(&self, node: NodeId) -> TokenStream {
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

    pub(super) fn state_impls(&self) -> TokenStream {
        let (context, nodes) = (&self.cx.context_type, self.storage.ty());
        let impls = self.groups.all.iter().map(|group| {
            let address = &group.address_type;
            let header = self.impl_for_vars(&code!(__rt::WiredState<#address, #nodes, #context>));
            let items = [
                self.hooks(group),
                self.ports(group),
                self.whereabouts(group),
            ];
            code!(#header { #(#items)* })
        });
        impls.collect()
    }

    fn whereabouts(&self, group: &Group) -> TokenStream {
        let (
            Store {
                ty, field, layout, ..
            },
            nodes,
        ) = (group.store, self.storage.ty());
        let (first, parameter) = (group.members[0], group.parameter());
        let fit = self.cx.fit(first, ty);
        let is_polled = only_if(
            layout.pace == Pace::Always && self.cx.node(first).is_typed(),
            || {
                code!(
                    const IS_LAZY: bool = false;
                )
            },
        );
        let room = match group.is_pool() {
            true => code!(__rt::Pool::room(&mut nodes.#field, node.instance)),
            false => group.call("room", &code!(&mut nodes), &code!()),
        };
        let pool = only_if(group.is_pool(), || {
            code! {
                #[inline(always)]
                fn __pool<'__n>(nodes: &'__n mut #nodes) -> __rt::Option<__rt::Instances<'__n, #ty>> {
                    __rt::Some(__rt::Pool::instances(&mut nodes.#field))
                }
            }
        });
        let owned = |node: NodeId| &self.program.last_calls[node];
        let is_owner = group.members.iter().any(|&node| !owned(node).is_empty());
        let owned = only_if(is_owner, || {
            let (set, owned) = (
                self.storage.set_type(),
                group.select(|node| self.storage.set(owned(node).clone())),
            );
            code!(#[inline(always)] fn __owned(#parameter) -> __rt::Option<#set> { __rt::Some(#owned) })
        });
        code! {
            type Fit = #fit;
            #is_polled #pool #owned
            #[inline(always)]
            fn __room<'__n>(nodes: &'__n mut #nodes, #parameter) -> &'__n mut <#ty as __rt::State>::Room {
                #room
            }
        }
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

    fn hooks(&self, group: &Group) -> TokenStream {
        let (this, context) = (&self.cx.this, &self.cx.context_type);
        let (ty, parameter) = (&group.store.ty, group.parameter());
        let method = |name: &str, rest: TokenStream, output: TokenStream, body: TokenStream| {
            let name = ident(name);
            only_if(!body.is_empty(), || {
                code! {
                    #[inline]
                    fn #name(&mut #this, ctx: &mut #context, #parameter, value: &mut #ty, #rest) #output { #body }
                }
            })
        };
        let hook = |node: NodeId, which: fn(&Hooks) -> &Option<Hook>, argument: TokenStream| {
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
        let mut members = group.members.iter();
        let reads_at_exit = only_if(
            members.any(|&node| reads_at_exit(self.cx.node(node))),
            || {
                code!(
                    const READS_AT_EXIT: bool = true;
                )
            },
        );
        TokenStream::from_iter([
            method("__enter", code!(), code!(), enter),
            method("__update", code!(dt: __rt::Duration), code!(), update),
            method(
                "__check",
                code!(),
                code!(-> __rt::Option<<#ty as __rt::State>::Exit>),
                check,
            ),
            method("__exit", code!(reason: __rt::Reason), code!(), exit),
            reads_at_exit,
        ])
    }

    fn check(&self, node: NodeId) -> Option<TokenStream> {
        match &self.cx.node(node).kind {
            NodeKind::Inline { check, .. } => Some(self.within(node).check(check.as_ref()?)),
            NodeKind::Until(test) => {
                let test = self.cx.embed().shared(test);
                Some(code!(if #test { __rt::Some(__rt::Done::Done) } else { __rt::None }))
            }
            _ => None,
        }
    }

    fn ports(&self, group: &Group) -> TokenStream {
        let (ty, parameter) = (&group.store.ty, group.parameter());
        let method = |name: &str, rest: TokenStream, body: TokenStream| {
            let rest = code!(#parameter, #rest);
            only_if(!body.is_empty(), || {
                self.method(&ident(name), &rest, &code!(), &body)
            })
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
            let signals = TokenStream::from_iter(signals.map(|port| self.disable_port(node, port)));
            let signals = only_if(!signals.is_empty(), || code!(if all { #signals }));
            let subgraph = self.disable_port(node, is_subgraph);
            code!(#signals #subgraph)
        });
        let fire_own = group.each(|node| self.fire_own_port(node));
        let fire_own = only_if(!fire_own.is_empty(), || {
            let rest =
                code!(#parameter, port: u16, mut exit: __rt::Option<<#ty as __rt::State>::Exit>);
            self.method(
                &ident("__fire"),
                &rest,
                &code!(-> bool),
                &code!(#fire_own true),
            )
        });
        TokenStream::from_iter([
            method(
                "__on_activate",
                code!(),
                fire(&[is_activation, is_subgraph]),
            ),
            method(
                "__on_deactivate",
                code!(reason: __rt::Reason),
                fire(&[is_deactivation]),
            ),
            method("__on_abort", code!(), fire(&[is_abort])),
            fire_own,
            method("__disable_common", code!(all: bool), disable_common),
            method(
                "__disable_own",
                code!(port: u16),
                group.each(|node| self.disable_own_port(node)),
            ),
        ])
    }
}

type IsPort = fn(&Outlet) -> bool;

/// Whether there is anything in its room.
fn is_built(node: &Node) -> bool {
    node.has_value() || matches!(node.kind, NodeKind::Watch(_))
}

fn reads_at_exit(node: &Node) -> bool {
    let hook = node.hooks().exit.as_ref();
    node.is_typed() && hook.is_some_and(|hook| Mentions::of(&hook.block.stream()).has(&node.name))
}
