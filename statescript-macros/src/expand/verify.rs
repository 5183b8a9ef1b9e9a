//! The checks that need a state's type, as constants that fail at the token at fault.

use super::Context;
use super::context::is_generic;
use super::state_types::{StateType, own_ports};
use super::tokens::{generated_at, number};
use crate::ir::{Body, NodeId, Origin, OwnPort};
use crate::names::plain;
use proc_macro2::{Span, TokenStream};
use quote::quote_spanned;
use std::collections::HashSet;
use syn::spanned::Spanned;

/// Past this many nodes, a check that another node of the type has had is not made again.
const CHECKED_ONE_BY_ONE: usize = 100;

/// The checks on types that name no generic parameter, which `cargo check` makes.
pub fn at_once(cx: &Context) -> TokenStream {
    if cx.is_stub {
        return TokenStream::new();
    }
    let probed = cx
        .types
        .all
        .iter()
        .filter(|ty| !ty.is_generic && !ty.is_exit_only);
    let bounds = probed.map(|ty| bound(cx, ty));
    let ports = port_checks(cx, false)
        .into_iter()
        .map(|(span, check)| quote_spanned!(span=> const _: () = #check;));
    bounds.chain(ports).collect()
}

/// The checks on generic types, as statements for a method that is always instantiated.
pub fn when_instantiated(cx: &Context) -> TokenStream {
    let checks = if cx.is_stub {
        Vec::new()
    } else {
        port_checks(cx, true)
    };
    checks
        .into_iter()
        .map(|(span, check)| quote_spanned!(span=> const { #check };))
        .collect()
}

/// Reports a type that failed its probe. A type that is no state has no `Behavior` either.
fn bound(cx: &Context, ty: &StateType) -> TokenStream {
    let (written, context) = (&ty.written, &cx.context_type);
    let span = generated_at(written.span());
    let is_state = quote_spanned!(span=> const _: () = __rt::require_state::<#written>(););
    if is_generic(cx.item, context) {
        return is_state;
    }
    quote_spanned! {span=>
        #is_state
        const _: () = {
            use __rt::Otherwise as _;
            __rt::require_behavior::<<__rt::Verdict<{ <__rt::Probe<#written, ()>>::IS_STATE }> as __rt::Admit<#written>>::State, #context>()
        };
    }
}

fn port_checks(cx: &Context, generic: bool) -> Vec<(Span, TokenStream)> {
    let mut uses = vec![Vec::new(); cx.item.nodes.len()];
    for (node, port) in own_ports(cx.item) {
        uses[node].push(port);
    }
    let covered = covered_ports(cx, &uses);
    let mut made = HashSet::new();
    let mut checks = Vec::new();
    for (node, uses) in uses.iter().enumerate() {
        let Some(ty) = cx.types.get(node).filter(|ty| ty.is_generic == generic) else {
            continue;
        };
        let shape =
            |ports: &[&OwnPort]| ports.iter().map(|port| describe(port)).collect::<Vec<_>>();
        if !made.insert((cx.types.index_of(node), shape(uses), shape(&covered[node])))
            && cx.item.nodes.len() > CHECKED_ONE_BY_ONE
        {
            continue;
        }
        for port in uses {
            if let Some((span, used)) = port_use(port) {
                let (checked, has_pattern) = (
                    checked(cx, node, ty, span),
                    matches!(port, OwnPort::Named(_, Some(_))),
                );
                checks.push((
                    span,
                    quote_spanned!(span=> #checked.has_port(#used, #has_pattern)),
                ));
            }
        }
        if !covered[node]
            .iter()
            .any(|port| matches!(port, OwnPort::OtherExits(_)))
        {
            let span = generated_at(cx.node(node).name.span());
            let list = |ports: &[&OwnPort]| {
                ports
                    .iter()
                    .filter_map(|port| Some(port_use(port)?.1))
                    .collect::<Vec<_>>()
            };
            let (checked, covered, used) = (
                checked(cx, node, ty, span),
                list(&covered[node]),
                list(uses),
            );
            checks.push((
                span,
                quote_spanned!(span=> #checked.covers_exits(&[#(#covered),*], &[#(#used),*])),
            ));
        }
    }
    checks
}

/// For each node, the ports that have a wire, or a rule with no guard.
fn covered_ports<'a>(cx: &Context<'a>, uses: &[Vec<&'a OwnPort>]) -> Vec<Vec<&'a OwnPort>> {
    let Body::Machine(machine) = &cx.item.body else {
        return uses.to_vec();
    };
    let mut covered = vec![Vec::new(); uses.len()];
    for rule in machine.rules.iter().filter(|rule| rule.guard.is_none()) {
        if let Origin::Exit(node, port) = &rule.from {
            covered[*node].push(port);
        }
    }
    covered
}

fn describe(port: &OwnPort) -> (String, bool) {
    match port {
        OwnPort::Named(name, pattern) => (plain(name), pattern.is_some()),
        OwnPort::Index(index, _) => (index.to_string(), false),
        OwnPort::OtherExits(_) => ("_".to_owned(), false),
    }
}

fn port_use(port: &OwnPort) -> Option<(Span, TokenStream)> {
    match port {
        OwnPort::Named(name, _) => {
            let text = plain(name);
            Some((generated_at(name.span()), code!(__rt::PortUse::Name(#text))))
        }
        OwnPort::Index(index, span) => {
            let index = number(*index);
            Some((generated_at(*span), code!(__rt::PortUse::Index(#index))))
        }
        OwnPort::OtherExits(_) => None,
    }
}

fn checked(cx: &Context, node: NodeId, ty: &StateType, span: Span) -> TokenStream {
    let (name, ports, state) = (plain(&cx.node(node).name), ty.ports(), &ty.name);
    let type_name = if ty.is_exit_only {
        code!("state")
    } else {
        code!(<#state as __rt::State>::NAME)
    };
    let in_machine = matches!(cx.item.body, Body::Machine(_));
    quote_spanned!(span=> __rt::Checked { name: #name, type_name: #type_name, ports: #ports, in_machine: #in_machine })
}
