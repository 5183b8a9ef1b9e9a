//! A choice must always lead on, and must not be arrived at for ever.

use super::digraph::Digraph;
use crate::diagnostic::{Diagnostics, list};
use crate::ir::{Destination, Item, Machine, NodeKind, Origin};
use crate::resolve::Gaps;

pub fn check(item: &Item, machine: &Machine, gaps: &Gaps, errors: &mut Diagnostics) {
    let nodes = &item.nodes;
    let is_choice = |node: usize| nodes[node].is_choice();
    let mut onward = Digraph::new(nodes.len());
    let mut last_rule = vec![None; nodes.len()];
    let mut has_fallback = vec![false; nodes.len()];
    for rule in &machine.rules {
        if let Origin::Choice(choice) | Origin::Exit(choice, _) = rule.from
            && is_choice(choice)
        {
            last_rule[choice] = Some(rule.span);
            has_fallback[choice] |= !rule.is_guarded();
            rule.targets()
                .iter()
                .for_each(|entry| onward.add(choice, entry));
        }
    }
    for choice in (0..nodes.len())
        .filter(|&node| is_choice(node) && !has_fallback[node] && !gaps.nodes.contains(&node))
    {
        let name = &nodes[choice].name;
        if matches!(nodes[choice].kind, NodeKind::Computed { .. }) {
            // Only rustc knows its exits, and so which of them lack a rule.
            continue;
        }
        let help = format!(
            "a machine cannot stay in a choice, so end its rules with `{name} -> state;` or `{name} -> halt;`"
        );
        match last_rule[choice] {
            Some(span) => errors.report(
                span,
                format_args!("every rule of the choice `{name}` has a guard"),
                help,
            ),
            None => errors.report(
                name.span(),
                format_args!("the choice `{name}` has no rules"),
                help,
            ),
        }
    }
    for cycle in onward.cycles(&|node| &nodes[node].name, &[]) {
        let help = "choices take no time, so this could loop for ever; lead through a `state`";
        errors.report(
            cycle.span,
            format_args!("this rule closes a cycle of choices: `{}`", cycle.path),
            help,
        );
    }
    for rule in machine.rules.iter().filter(|rule| rule.on.is_none()) {
        let (Origin::Any { except }, Some(Destination::Node(entry))) = (&rule.from, &rule.to)
        else {
            continue;
        };
        if !is_choice(entry.node) {
            continue;
        }
        let mut reached = vec![false; nodes.len()];
        onward.flood(entry.node, &mut reached);
        for state in (0..nodes.len()).rev().filter(|&node| !is_choice(node)) {
            if let Some(block) = nodes[state].parent {
                reached[block] |= reached[state];
            }
        }
        let missing = rule
            .sources(item)
            .into_iter()
            .filter(|&state| reached[state]);
        let missing: Vec<_> = missing.map(|state| nodes[state].name.to_string()).collect();
        if !missing.is_empty() {
            let all: Vec<_> = except
                .iter()
                .map(|&state| nodes[state].name.to_string())
                .chain(missing.iter().cloned())
                .collect();
            errors.report(
                rule.span,
                format_args!(
                    "this `_` rule would re-enter {} on every update, through the choice `{}`",
                    list(&missing),
                    nodes[entry.node].name
                ),
                format_args!("write `_ except {}`", all.join(" | ")),
            );
        }
    }
}
