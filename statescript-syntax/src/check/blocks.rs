//! What may stand in a block, and what `#[parallel]` may be put on.

use crate::diagnostic::Diagnostics;
use crate::ir::{Item, Machine, Origin};
use crate::resolve::Gaps;

pub fn check(item: &Item, machine: &Machine, gaps: &Gaps, errors: &mut Diagnostics) {
    for (id, node) in item.nodes.iter().enumerate() {
        let name = &node.name;
        if node.is_parallel && !node.is_block() && !gaps.nodes.contains(&id) {
            errors.report(
                name.span(),
                format_args!("`{name}` is `#[parallel]`, but holds no states"),
                format_args!("declare its regions inside it: `state {name} {{ state legs {{ .. }} state arms {{ .. }} }}`"),
            );
        }
        let parent = node
            .parent
            .filter(|parent| node.is_choice() && !gaps.nodes.contains(parent));
        let Some(parent) = parent.map(|parent| &item.nodes[parent]) else {
            continue;
        };
        let outer = &parent.name;
        if !parent.is_block() {
            let problem =
                format!("the choice `{name}` is declared in `{outer}`, which holds no states");
            errors.report(name.span(), problem, "move it out of the braces");
        } else if parent.is_parallel {
            let problem =
                format!("the choice `{name}` cannot be declared among the regions of `{outer}`");
            errors.report(
                name.span(),
                problem,
                format_args!("move it into one region, or out of `{outer}`"),
            );
        }
    }
    for rule in &machine.rules {
        let Origin::Any { except } = &rule.from else {
            continue;
        };
        let Some(&stranger) = except
            .iter()
            .find(|&&state| item.nodes[state].parent != rule.written_in)
        else {
            continue;
        };
        let name = &item.nodes[stranger].name;
        let level = match rule.written_in {
            Some(block) => format!("directly inside `{}`", item.nodes[block].name),
            None => "of the top level".to_owned(),
        };
        errors.report(
            rule.span,
            format_args!("`{name}` is not one of the states that this `_` stands for"),
            format_args!(
                "it stands for the states {level}; to ask about any other, add `in !{name}`"
            ),
        );
    }
}
