//! A machine and each of its blocks must be sure to start, and to start inside itself.

use crate::diagnostic::Diagnostics;
use crate::ir::{Destination, Item, Machine, NodeId, Origin, Rule};
use crate::resolve::Gaps;
use crate::sorted_set::SortedSet;

pub fn check(item: &Item, machine: &Machine, gaps: &Gaps, errors: &mut Diagnostics) {
    // Those of the machine, and then those of each node.
    let mut starts: Vec<Vec<&Rule>> = vec![Vec::new(); item.nodes.len() + 1];
    let mut onward = vec![Vec::new(); item.nodes.len()];
    for rule in &machine.rules {
        match rule.from {
            Origin::Start => starts[rule.written_in.map_or(0, |block| block + 1)].push(rule),
            Origin::Choice(node) | Origin::Exit(node, _) if item.nodes[node].is_choice() => {
                onward[node].push(rule)
            }
            _ => {}
        }
    }
    for (level, rules) in starts.iter().enumerate() {
        let block = level.checked_sub(1);
        if let Some(last) = rules
            .last()
            .filter(|_| !gaps.start && rules.iter().all(|rule| rule.is_guarded()))
        {
            let help = match block {
                Some(_) => "add a last one for when no guard holds: `start -> state;`",
                None => {
                    "add a last one for when no guard holds: `start -> state;` or `start -> halt;`"
                }
            };
            errors.report(last.span, "every `start` rule has a guard", help);
        }
        if let Some(block) = block {
            stay_inside(item, block, rules, &onward, errors);
        }
    }
    for (id, node) in item.nodes.iter().enumerate() {
        if let Some(&first) = node.children.first()
            && !(node.is_parallel
                || gaps.start
                || gaps.nodes.contains(&id)
                || !starts[id + 1].is_empty())
        {
            errors.report(
                node.name.span(),
                format_args!("the block `{}` has no `start`", node.name),
                format_args!("add `start -> {};` inside it, or mark it `#[parallel]` if all of its states are active at once", item.nodes[first].name),
            );
        }
    }
}

/// `onward` has the rules of each choice.
fn stay_inside(
    item: &Item,
    block: NodeId,
    starts: &[&Rule],
    onward: &[Vec<&Rule>],
    errors: &mut Diagnostics,
) {
    let name = &item.nodes[block].name;
    let (mut pending, mut seen) = (starts.to_vec(), SortedSet::new());
    pending.reverse();
    while let Some(rule) = pending.pop() {
        let outside = rule
            .targets()
            .iter()
            .find(|target| !item.contains(Some(block), target.node));
        let (span, target) = match (&rule.to, outside) {
            (Some(Destination::Halt(halt)), _) => (halt.span, "halt".to_owned()),
            (_, Some(target)) => (target.span, item.nodes[target.node].name.to_string()),
            _ => {
                let unseen = rule
                    .targets()
                    .iter()
                    .filter(|target| seen.insert(target.node));
                pending.extend(unseen.flat_map(|target| &onward[target.node]));
                continue;
            }
        };
        let way = match rule.from {
            Origin::Choice(choice) | Origin::Exit(choice, _) => {
                format!(", through the choice `{}`", item.nodes[choice].name)
            }
            _ => String::new(),
        };
        errors.report(
            span,
            format_args!("the `start` of `{name}` leads out of it{way}"),
            format_args!("a block starts in a state that it holds; decide on `{target}` before `{name}` is entered, with a guard or a choice outside it"),
        );
    }
}
