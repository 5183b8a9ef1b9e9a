//! A rule's targets must fit together, be open to it, and leave no parameter without an argument.

use crate::diagnostic::{Diagnostics, Result, error};
use crate::ir::{Certainty, Entry, Item, Machine, NodeId, Origin, Rule};
use crate::sorted_set::SortedSet;

pub fn check(item: &Item, machine: &Machine, errors: &mut Diagnostics) {
    let has_blocks = item.has_blocks();
    for rule in &machine.rules {
        let targets = rule.targets();
        if errors.keep(fit_together(item, targets)).is_some() && has_blocks {
            let scopes = scopes(item, rule);
            errors.keep(
                scopes
                    .iter()
                    .try_for_each(|&scope| can_enter(item, scope, targets, false)),
            );
        }
    }
    for jump in machine
        .jumps
        .iter()
        .filter(|jump| jump.to.node < item.nodes.len())
    {
        errors.keep(can_enter(item, None, std::slice::from_ref(&jump.to), true));
    }
}

/// The scope of the rule from each of its sources.
fn scopes(item: &Item, rule: &Rule) -> SortedSet<Option<NodeId>> {
    let targets = rule.targets();
    if !matches!(rule.from, Origin::Start) {
        let sources = rule.sources(item).into_iter();
        return sources.map(|source| item.scope(source, targets)).collect();
    }
    // A `start` that leads out has its own error.
    let stays = targets
        .iter()
        .all(|target| item.contains(rule.written_in, target.node));
    stays.then_some(rule.written_in).into_iter().collect()
}

fn fit_together(item: &Item, targets: &[Entry]) -> Result<()> {
    for (at, second) in targets.iter().enumerate() {
        for first in &targets[..at] {
            let (one, other) = (&item.nodes[first.node].name, &item.nodes[second.node].name);
            if first.node == second.node {
                return Err(error(
                    second.span,
                    format_args!("duplicate target `{other}`"),
                    "remove one of them",
                ));
            }
            if item.is_active_with(second.node, first.node) == Certainty::Never {
                return Err(error(
                    second.span,
                    format_args!("`{one}` and `{other}` cannot be active together"),
                    "targets joined with `&` lie in different regions of a `#[parallel]` block, or one inside the other; remove one of them",
                ));
            }
        }
    }
    Ok(())
}

fn can_enter(item: &Item, scope: Option<NodeId>, targets: &[Entry], is_jump: bool) -> Result<()> {
    let mut entered = Vec::new();
    for target in targets {
        let node = &item.nodes[target.node];
        if node.is_choice() {
            return choice_is_open(item, scope, target);
        }
        let blocks = item
            .ancestors(target.node)
            .take_while(|&block| Some(block) != scope);
        entered.extend(blocks.chain([target.node]).map(|state| (state, target)));
    }
    let mut seen = SortedSet::new();
    while let Some((state, cause)) = entered.pop() {
        let node = &item.nodes[state];
        if !seen.insert(state) {
            continue;
        }
        if node.is_parallel {
            entered.extend(node.children.iter().map(|&region| (region, cause)));
        }
        if node.needs_arguments() && targets.iter().all(|target| target.node != state) {
            let (name, target) = (&node.name, &item.nodes[cause.node].name);
            let params: Vec<_> = node
                .params
                .iter()
                .map(|param| param.name.to_string())
                .collect();
            let listed = format!("{name}({}) & {target}", params.join(", "));
            let help = if is_jump {
                format!(
                    "give its parameters defaults, or jump to a `choice` whose rule leads to `{listed}`"
                )
            } else {
                format!("list it among the targets: `-> {listed}`")
            };
            return Err(error(
                cause.span,
                format_args!("entering `{target}` also enters `{name}`, which needs arguments"),
                help,
            ));
        }
    }
    Ok(())
}

/// A rule from inside a choice's block has that block as its scope.
fn choice_is_open(item: &Item, scope: Option<NodeId>, target: &Entry) -> Result<()> {
    let choice = &item.nodes[target.node];
    let block = choice
        .parent
        .filter(|&block| Some(block) != scope)
        .map(|block| &item.nodes[block]);
    // A choice that is in the wrong place has its own error.
    let Some(block) = block.filter(|block| block.is_block() && !block.is_parallel) else {
        return Ok(());
    };
    let (name, block) = (&choice.name, &block.name);
    Err(error(
        target.span,
        format_args!("the choice `{name}` is entered from outside its block, `{block}`"),
        format_args!(
            "move the choice out of `{block}`, or lead to `{block}` and write `start -> {name};` inside it"
        ),
    ))
}
