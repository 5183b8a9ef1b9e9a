//! Wires that are written twice, or that form a cycle.

use super::digraph::Digraph;
use crate::diagnostic::Diagnostics;
use crate::ir::{Graph, Item, Outlet, OwnPort, Source, Target};
use crate::names::plain;
use proc_macro2::Span;
use std::collections::HashMap;

pub fn check(item: &Item, graph: &Graph, errors: &mut Diagnostics) {
    let mut seen = HashMap::new();
    let mut entries = Digraph::new(item.nodes.len());
    let mut started = Vec::new();
    for wire in &graph.wires {
        let source = source_text(item, &wire.source);
        for target in &wire.targets {
            let (target_text, span) = target_text(item, target);
            let text = format!("{source} -> {target_text}");
            if let Some(&first) = seen.get(&text) {
                errors.duplicate(
                    format_args!("wire `{text}`"),
                    first,
                    span,
                    "remove one of them",
                );
            } else {
                seen.insert(text, span);
            }
            if let Target::Enter(entry) | Target::Restart(entry) = target {
                match wire.source {
                    Source::Start => started.push(entry.node),
                    Source::Node(node, _) => entries.add(node, entry),
                }
            }
        }
    }
    for cycle in entries.cycles(&|node| &item.nodes[node].name, &started) {
        errors.report(
            cycle.span,
            format_args!("this wire closes a cycle: `{}`", cycle.path),
            "a graph's wires must not lead back; use a `machine` for what repeats, or a `Tick` for what is periodic",
        );
    }
}

/// The source as a user would write it, which is the same for equal sources.
fn source_text(item: &Item, source: &Source) -> String {
    let Source::Node(node, outlet) = source else {
        return "start".to_owned();
    };
    let name = plain(&item.nodes[*node].name);
    match outlet {
        Outlet::Next => name,
        Outlet::Branch(side) | Outlet::Watched(side) => format!("{name}.{side}"),
        Outlet::OnActivate => name + ".on_activate",
        Outlet::OnDeactivate(None) => name + ".on_deactivate",
        Outlet::OnDeactivate(Some(reasons)) => format!("{name}.on_deactivate({reasons})"),
        Outlet::OnAbort => name + ".on_abort",
        Outlet::Subgraph => name + ".subgraph",
        Outlet::Heard => name + ".Heard",
        Outlet::Own(OwnPort::Named(port, _)) => format!("{name}.{}", plain(port)),
        Outlet::Own(OwnPort::Index(index, _)) => format!("{name}[{index}]"),
        Outlet::Own(OwnPort::OtherExits(_)) => name + "._",
    }
}

fn target_text(item: &Item, target: &Target) -> (String, Span) {
    let name = |node: usize| plain(&item.nodes[node].name);
    match target {
        // An action may well run twice with different arguments. A state would ignore the second.
        Target::Enter(entry) if !entry.args.is_empty() && !item.nodes[entry.node].is_state() => {
            let args: Vec<_> = entry.args.iter().map(ToString::to_string).collect();
            (
                format!("{}({})", name(entry.node), args.join(", ")),
                entry.span,
            )
        }
        Target::Enter(entry) => (name(entry.node), entry.span),
        Target::Restart(entry) => (name(entry.node) + ".restart", entry.span),
        Target::Abort(node, span) => (name(*node) + ".abort", *span),
        Target::Halt(halt) => ("halt".to_owned(), halt.span),
    }
}
