//! Which blocks can be entered by their history.

use crate::ir::{Item, Machine, NodeId, Resume, Rule};
use crate::sorted_set::SortedSet;

pub fn resumed(item: &Item, machine: &Machine) -> SortedSet<(NodeId, Resume)> {
    let targets = machine.rules.iter().flat_map(Rule::targets);
    let targets = targets.chain(machine.jumps.iter().map(|jump| &jump.to));
    let mut waiting: Vec<_> = targets
        .filter_map(|target| Some((target.node, target.resume?)))
        .collect();
    let mut resumed = SortedSet::new();
    while let Some((block, how)) = waiting.pop() {
        // A stub's jump may lead nowhere.
        let Some(node) = item.nodes.get(block).filter(|node| node.is_block()) else {
            continue;
        };
        if resumed.insert((block, how)) && (node.is_parallel || how == Resume::Deep) {
            waiting.extend(node.children.iter().map(|&child| (child, how)));
        }
    }
    resumed
}
