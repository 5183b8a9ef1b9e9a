//! An item needs a `start`, and something must lead to each of its nodes.

use super::digraph::Digraph;
use crate::diagnostic::Diagnostics;
use crate::ir::{Body, Item, Machine, NodeId, Origin, Source, Target};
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
        for target in onward.successors(node) {
            let entered = std::iter::once(target).chain(item.ancestors(target));
            entered.for_each(|entered| has_entry[entered] |= !item.is_within(node, entered));
        }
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
                paths.has_start |= matches!(rule.from, Origin::Start) && rule.written_in.is_none();
                for entry in rule.targets() {
                    match (&rule.from, rule.written_in) {
                        (Origin::Start | Origin::Any { .. }, None) => paths.roots.push(entry.node),
                        (Origin::Start | Origin::Any { .. }, Some(block)) => {
                            paths.onward.add(block, entry)
                        }
                        _ => (rule.sources(item).into_iter())
                            .for_each(|source| paths.onward.add(source, entry)),
                    }
                }
            }
            link_blocks(item, machine, &mut paths.onward);
        }
    }
    paths
}

/// A state brings the block around it, and a parallel block its regions.
fn link_blocks(item: &Item, machine: &Machine, onward: &mut Digraph) {
    // A block with no sound `start` has that error, and none for what it holds.
    let mut starts_inside = vec![false; item.nodes.len()];
    for rule in machine
        .rules
        .iter()
        .filter(|rule| matches!(rule.from, Origin::Start))
    {
        if let Some(block) = rule.written_in {
            starts_inside[block] |= rule
                .targets()
                .iter()
                .any(|to| item.contains(Some(block), to.node));
        }
    }
    for (id, node) in item.nodes.iter().enumerate() {
        if let Some(block) = node.parent {
            onward.link(id, block, node.name.span());
            if !starts_inside[block] {
                onward.link(block, id, node.name.span());
            }
        }
    }
}
