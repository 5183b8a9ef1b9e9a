//! Which blocks can be entered by their history.

use crate::ir::{Entry, Item, Machine, NodeId, Resume};
use crate::sorted_set::SortedSet;

pub fn resumed(item: &Item, machine: &Machine) -> SortedSet<(NodeId, Resume)> {
    let mut waiting = Vec::new();
    let mut note = |target: &Entry| waiting.extend(target.resume.map(|how| (target.node, how)));
    for rule in &machine.rules {
        rule.targets().iter().for_each(&mut note);
    }
    for jump in &machine.jumps {
        note(&jump.to);
    }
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
