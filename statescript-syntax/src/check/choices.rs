//! A choice must always lead on, and must not be arrived at for ever.

use super::digraph::Digraph;
use crate::diagnostic::{Diagnostics, list};
use crate::ir::{Destination, Item, Machine, NodeKind, Origin};
use crate::resolve::Gaps;

pub fn check(item: &Item, machine: &Machine, gaps: &Gaps, errors: &mut Diagnostics) {
    let nodes = &item.nodes;
    let is_choice = |node: usize| matches!(nodes[node].kind, NodeKind::Choice);
    let mut onward = Digraph::new(nodes.len());
    let mut last_rule = vec![None; nodes.len()];
    let mut has_fallback = vec![false; nodes.len()];
    for rule in &machine.rules {
        if let Origin::Choice(choice) = rule.from {
            last_rule[choice] = Some(rule.span);
            has_fallback[choice] |= rule.guard.is_none();
            if let Some(Destination::Node(entry)) = &rule.to {
                onward.add(choice, entry);
            }
        }
    }
    for choice in (0..nodes.len())
        .filter(|&node| is_choice(node) && !has_fallback[node] && !gaps.nodes.contains(&node))
    {
        let name = &nodes[choice].name;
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
    for cycle in onward.cycles(|node| &nodes[node].name, std::iter::empty()) {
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
        let mut must_be_excepted = vec![false; nodes.len()];
        onward.flood(entry.node, &mut must_be_excepted);
        except
            .iter()
            .for_each(|&state| must_be_excepted[state] = false);
        let missing = (0..nodes.len()).filter(|&node| must_be_excepted[node] && !is_choice(node));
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
