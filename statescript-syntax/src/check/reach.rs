//! An item needs a `start`, and something must lead to each of its nodes.

use super::digraph::Digraph;
use crate::diagnostic::Diagnostics;
use crate::ir::{Body, Destination, Item, NodeId, Origin, Source, Target};
use crate::resolve::Gaps;

struct Paths {
    has_start: bool,
    /// The nodes that are entered from outside, or from any state.
    roots: Vec<NodeId>,
    onward: Digraph,
}

pub fn check(item: &Item, gaps: &Gaps, errors: &mut Diagnostics) {
    let nodes = &item.nodes;
    let Paths {
        has_start,
        roots,
        onward,
    } = paths(item);
    if !has_start && !gaps.start {
        let (name, first) = (
            &item.header.name,
            nodes.first().map(|node| node.name.to_string()),
        );
        let help = format!(
            "add `start -> {};` to say where it begins",
            first.as_deref().unwrap_or("first")
        );
        errors.report(name.span(), format_args!("`{name}` has no `start`"), help);
    }
    if !has_start || gaps.any_target {
        return;
    }
    let mut reached = vec![false; nodes.len()];
    let allowed = (0..nodes.len()).filter(|&node| nodes[node].may_be_unreachable);
    for root in roots
        .into_iter()
        .chain(allowed)
        .chain(gaps.nodes.iter().copied())
    {
        onward.flood(root, &mut reached);
    }
    let mut has_entry = vec![false; nodes.len()];
    for node in 0..nodes.len() {
        onward
            .successors(node)
            .for_each(|target| has_entry[target] |= target != node);
    }
    // Only the head of a stranded chain is at fault. A stranded loop has none, so its first node is.
    for node in (0..nodes.len())
        .filter(|&node| !has_entry[node])
        .chain(0..nodes.len())
    {
        if reached[node] {
            continue;
        }
        onward.flood(node, &mut reached);
        let name = &nodes[node].name;
        let problem = if has_entry[node] {
            "nothing leads from `start` to"
        } else {
            "nothing leads to"
        };
        let help = match item.body {
            Body::Graph(_) => format!("add a wire such as `start -> {name};`, or remove the node"),
            Body::Machine(_) if !nodes[node].is_state() => {
                format!("add a rule with `-> {name}`, or remove the choice")
            }
            Body::Machine(_) => format!(
                "add a rule with `-> {name}`, or mark it `#[allow(unreachable)]` if it is only switched to"
            ),
        };
        errors.report(name.span(), format_args!("{problem} `{name}`"), help);
    }
}

fn paths(item: &Item) -> Paths {
    let mut paths = Paths {
        has_start: false,
        roots: Vec::new(),
        onward: Digraph::new(item.nodes.len()),
    };
    match &item.body {
        Body::Graph(graph) => {
            for wire in &graph.wires {
                paths.has_start |= matches!(wire.source, Source::Start);
                for target in &wire.targets {
                    let (Target::Enter(entry) | Target::Restart(entry)) = target else {
                        continue;
                    };
                    match wire.source {
                        Source::Start => paths.roots.push(entry.node),
                        Source::Node(node, _) => paths.onward.add(node, entry),
                    }
                }
            }
        }
        Body::Machine(machine) => {
            let targets = machine.jumps.iter().map(|jump| jump.to.node);
            paths
                .roots
                .extend(targets.filter(|&node| node < item.nodes.len()));
            for rule in &machine.rules {
                paths.has_start |= matches!(rule.from, Origin::Start);
                let Some(Destination::Node(entry)) = &rule.to else {
                    continue;
                };
                match &rule.from {
                    Origin::Start | Origin::Any { .. } => paths.roots.push(entry.node),
                    Origin::States(states) => states
                        .iter()
                        .for_each(|&state| paths.onward.add(state, entry)),
                    Origin::Exit(node, _) | Origin::Choice(node) => paths.onward.add(*node, entry),
                }
            }
        }
    }
    paths
}
