//! The ports that wires and rules name must exist, and each exit must lead somewhere.

use crate::code::{Splice, Tokens};
use crate::emit::context::Context;
use crate::emit::context::state_types::{StateType, own_ports};
use crate::emit::tokens::{generated_at, ident, number};
use crate::ir::{Body, NodeId, Origin, Outlet, OwnPort, Source, Target};
use crate::names::plain;
use crate::resolve::Gaps;
use proc_macro2::{Delimiter, Group, Ident, Span};
use std::collections::{HashMap, HashSet};

/// Past this many nodes, a check that another node of the type has had is not made again.
const CHECKED_ONE_BY_ONE: usize = 100;

/// A call that fails if there is a mistake, and the name of its verdict if a pattern relies on it.
type Check = (Tokens, Option<Ident>);

pub fn at_once(cx: &Context, gaps: &Gaps) -> Tokens {
    let constants = cx
        .if_sound(|| checks(cx, gaps, false))
        .unwrap_or_default()
        .into_iter()
        .map(|check| match check {
            (call, Some(name)) => {
                code!(type #name = __rt::Verdict<{ #call; true }>; const _: #name = __rt::Verdict;)
            }
            (call, None) => code!(const _: () = #call;),
        });
    constants.collect()
}

pub fn when_instantiated(cx: &Context) -> Tokens {
    let checks = cx
        .if_sound(|| checks(cx, &Gaps::default(), true))
        .into_iter()
        .flatten();
    checks.map(|(call, _)| code!(const { #call };)).collect()
}

/// Whether a pattern is left for rustc to check. In braces, one on a type whose verdict has failed
/// would be a second error.
fn is_left_to_rustc(payload: &Group) -> bool {
    payload.delimiter() == Delimiter::Brace
}

/// The node's exit type, for a pattern that names `exit`.
pub fn exit_to_match(cx: &Context, node: NodeId, exit: &Ident, payload: &Group) -> Tokens {
    let ty = cx.types.of_node(node);
    let (written, check) = (ty.exit(), ty.pattern_check(exit));
    if ty.is_generic || is_left_to_rustc(payload) {
        written
    } else {
        code!(<#check as __rt::Admit<#written>>::State)
    }
}

/// The pattern of an exit that has one, and the part of it that the user wrote.
pub fn exit_pattern(cx: &Context, node: NodeId, port: &OwnPort) -> Option<(Tokens, Tokens)> {
    let OwnPort::Named(name, Some(payload)) = port else {
        return None;
    };
    let exit = exit_to_match(cx, node, name, payload);
    Some((
        code_at!(name.span()=> __rt::Itself::<#exit>::#name #payload),
        payload.stream().tokens(),
    ))
}

fn checks(cx: &Context, gaps: &Gaps, generic: bool) -> Vec<Check> {
    let mut uses = vec![Vec::new(); cx.item.nodes.len()];
    for (node, port) in own_ports(cx.item) {
        uses[node].push(port);
    }
    let covered = covered_ports(cx, &uses);
    let (mut shapes, mut patterns) = (HashSet::new(), HashSet::new());
    let mut checks = repeated_wires(cx, generic);
    for (node, (uses, covered)) in uses.iter().zip(&covered).enumerate() {
        let Some(ty) = cx.types.get(node).filter(|ty| ty.is_generic == generic) else {
            continue;
        };
        let shape = |ports: &[&OwnPort]| ports.iter().copied().map(describe).collect::<Vec<_>>();
        let is_pool = cx.node(node).pool.is_some();
        if cx.item.nodes.len() > CHECKED_ONE_BY_ONE
            && !shapes.insert((
                cx.types.index_of(node),
                is_pool,
                shape(uses),
                shape(covered),
            ))
        {
            continue;
        }
        // They share one constant, which is quicker to compile, and stops at the first mistake.
        let (mut calls, this) = (Vec::new(), ident("__node"));
        let span = generated_at(cx.node(node).name.span());
        if is_pool {
            calls.push(code_at!(span=> __rt::Checked::can_be_pooled(&#this)));
        }
        for port in uses {
            let (span, used) = port_use(port);
            match port {
                OwnPort::Named(_, Some(payload)) if is_left_to_rustc(payload) => {}
                OwnPort::Named(name, Some(_)) => {
                    let (verdict, exit, name) = (ty.pattern_check(name), ty.exit(), plain(name));
                    let payloads = code!(<#exit as __rt::ExitEvents>::PAYLOADS);
                    let checked = checked(cx, node, ty, span);
                    let call = code_at! {span=>
                        __rt::Checked::has_tuple_exit(&#checked, #name, #payloads)
                    };
                    if patterns.insert(verdict.to_string()) {
                        checks.push((call, Some(verdict)));
                    }
                }
                // A generic type may have exits in one instance and none in another.
                OwnPort::OtherExits(_) if generic => {}
                _ => calls.push(code_at!(span=> __rt::Checked::has_port(&#this, #used, false))),
            }
        }
        let is_known_in_full = !gaps.any_target && !gaps.nodes.contains(&node);
        let has_rest = (covered.iter()).any(|port| matches!(port, OwnPort::OtherExits(_)));
        if is_known_in_full && !has_rest {
            // Borrowed in place, each list would become a constant of its own.
            let mut list = |name: &str, ports: &[&OwnPort]| {
                let (name, ports) = (ident(name), ports.iter().map(|port| port_use(port).1));
                calls.push(code!(let #name = [#(#ports),*]));
                name
            };
            let used = list("__used", uses);
            let covered = match covered.len() == uses.len() {
                true => used.clone(),
                false => list("__covered", covered),
            };
            calls.push(code_at!(span=> __rt::Checked::covers_exits(&#this, &#covered, &#used)));
        }
        if !calls.is_empty() {
            let checked = checked(cx, node, ty, span);
            checks.push((code!({ let #this = #checked; #(#calls;)* }), None));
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
    for rule in machine.rules.iter().filter(|rule| !rule.is_guarded()) {
        if let Origin::Exit(node, port) = &rule.from {
            covered[*node].push(port);
        }
    }
    covered
}

/// A port that is wired by its name and by its index must not lead to one input twice.
fn repeated_wires(cx: &Context, generic: bool) -> Vec<Check> {
    let Body::Graph(graph) = &cx.item.body else {
        return Vec::new();
    };
    let mut earlier = HashMap::<_, Vec<&OwnPort>>::new();
    let mut checks = Vec::new();
    for wire in &graph.wires {
        let Source::Node(node, Outlet::Own(port @ (OwnPort::Named(..) | OwnPort::Index(..)))) =
            &wire.source
        else {
            continue;
        };
        let Some(ty) = cx.types.get(*node).filter(|ty| ty.is_generic == generic) else {
            continue;
        };
        for target in &wire.targets {
            let (target, inlet) = match target {
                Target::Enter(entry) if entry.args.is_empty() || cx.node(entry.node).is_state() => {
                    (entry.node, "")
                }
                Target::Restart(entry) => (entry.node, ".restart"),
                Target::Abort(target, _) => (*target, ".abort"),
                Target::Enter(_) | Target::Halt(_) => continue,
            };
            let ports = earlier.entry((*node, target, inlet)).or_default();
            let is_index = |port: &OwnPort| matches!(port, OwnPort::Index(..));
            for first in ports
                .iter()
                .filter(|first| is_index(first) != is_index(port))
            {
                let ((_, first), (span, second)) = (port_use(first), port_use(port));
                let checked = checked(cx, *node, ty, span);
                let input = plain(&cx.node(target).name) + inlet;
                checks.push((
                    code_at!(span=> __rt::Checked::are_distinct(&#checked, #first, #second, #input)),
                    None,
                ));
            }
            ports.push(port);
        }
    }
    checks
}

fn describe(port: &OwnPort) -> (String, Option<bool>) {
    match port {
        OwnPort::Named(name, pattern) => (plain(name), pattern.as_ref().map(is_left_to_rustc)),
        OwnPort::Index(index, _) => (index.to_string(), None),
        OwnPort::OtherExits(_) => ("_".to_owned(), None),
    }
}

fn port_use(port: &OwnPort) -> (Span, Tokens) {
    let (span, used) = match port {
        OwnPort::Named(name, _) => {
            let text = plain(name);
            (name.span(), code!(Name(#text)))
        }
        OwnPort::Index(index, span) => {
            let index = number(*index);
            (*span, code!(Index(#index)))
        }
        OwnPort::OtherExits(span) => (*span, code!(OtherExits)),
    };
    (generated_at(span), code!(__rt::PortUse::#used))
}

fn checked(cx: &Context, node: NodeId, ty: &StateType, span: Span) -> Tokens {
    let (name, ports) = (plain(&cx.node(node).name), ty.ports());
    let role = match (&cx.item.body, cx.node(node).is_state()) {
        (Body::Machine(_), _) => code!(InMachine),
        (Body::Graph(_), true) => code!(InGraph),
        (Body::Graph(_), false) => code!(GraphChoice),
    };
    code_at!(span=> __rt::Checked { name: #name, ports: #ports, role: __rt::Role::#role })
}
