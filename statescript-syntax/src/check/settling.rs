//! With `settle`, a cycle of rules that always hold would never end.

use super::digraph::Digraph;
use crate::diagnostic::Diagnostics;
use crate::ir::{Certainty, Delay, Destination, Item, Machine, NodeId, Origin, Rule};

pub fn check(item: &Item, machine: &Machine, errors: &mut Diagnostics) {
    if item.header.options.settle.is_none() {
        return;
    }
    let nodes = &item.nodes;
    let mut tried = vec![Vec::new(); nodes.len()];
    let mut first_start = vec![None; nodes.len()];
    for rule in machine.rules.iter().filter(|rule| rule.on.is_none()) {
        if let (Origin::Start, Some(block)) = (&rule.from, rule.written_in) {
            first_start[block].get_or_insert(rule);
        }
        for source in rule.sources(item) {
            tried[source].push(rule);
        }
    }
    // Each edge is a step that is sure to follow, within the same call, once its node is entered.
    let mut sure = Digraph::new(nodes.len());
    for (id, node) in nodes.iter().enumerate() {
        if let Some(rule) =
            sure_rule(item, id, &tried).or(first_start[id].filter(|rule| always_holds(rule)))
        {
            if let Some(Destination::Node(entry)) = &rule.to
                && entry.resume.is_none()
            {
                sure.add(id, entry);
            }
        } else if node.is_parallel {
            node.children
                .iter()
                .for_each(|&region| sure.link(id, region, nodes[region].name.span()));
        }
    }
    for cycle in sure.cycles(&|node| &nodes[node].name, &[]) {
        errors.report(
            cycle.span,
            format_args!("these rules always hold, so the machine can never settle: `{}`", cycle.path),
            "give one of them a guard that can fail, or a delay; or remove the option `settle`, to take one step in each update",
        );
    }
}

/// The rule by which `node` is left as soon as it is entered, if nothing else can happen first.
fn sure_rule<'a>(item: &Item, node: NodeId, tried: &[Vec<&'a Rule>]) -> Option<&'a Rule> {
    let is_fresh = item.nodes[node].keep.is_none();
    let must_wait =
        |rule: &Rule| is_fresh && matches!(rule.after, Some(Delay::Literal { nanos: 1.., .. }));
    let mut rules = tried[node].iter().copied();
    if rules
        .clone()
        .any(|rule| matches!(rule.from, Origin::Exit(..)))
    {
        return None;
    }
    let first =
        rules.find(|rule| !must_wait(rule) && rule.idles_in(item, node) != Certainty::Always)?;
    let may_be_hidden = first.is_from_any()
        && tried[node]
            .iter()
            .any(|rule| rule.idles_in(item, node) != Certainty::Never);
    (always_holds(first) && !may_be_hidden && !may_be_preempted(item, node, tried)).then_some(first)
}

fn always_holds(rule: &Rule) -> bool {
    rule.tests.is_empty()
        && matches!(rule.after, None | Some(Delay::Literal { nanos: 0, .. }))
        && rule
            .guard
            .as_ref()
            .is_none_or(|guard| guard.to_string() == "true")
}

/// Whether a rule of a block around `node`, or of another region, may leave it.
fn may_be_preempted(item: &Item, node: NodeId, tried: &[Vec<&Rule>]) -> bool {
    let Some(outermost) = item
        .ancestors(node)
        .last()
        .filter(|_| item.nodes[node].is_state())
    else {
        return false;
    };
    let mut others = (outermost..item.nodes.len())
        .take_while(|&other| item.is_within(other, outermost))
        .filter(|&other| {
            !item.is_within(other, node) && item.is_active_with(other, node) != Certainty::Never
        });
    others.any(|other| {
        tried[other].iter().any(|rule| {
            let may_lead_anywhere = rule
                .targets()
                .iter()
                .all(|to| item.nodes[to.node].is_choice());
            may_lead_anywhere || item.contains(item.scope(other, rule.targets()), node)
        })
    })
}
