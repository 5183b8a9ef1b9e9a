//! What a machine does, as data: which rules each state tries, and the steps of each transition.

mod activity;
mod clock;
mod history;
mod rules;
#[cfg(test)]
mod tests;
mod transition;
mod update;

pub use activity::{Condition, Focus};
pub use clock::Clock;
pub use rules::{Attempt, Kind};
pub use transition::{Arrival, Departure, Reason, Site, Transition};
pub use update::{SliceEnd, Stage, slice_end, update_order};

use crate::ir::{Destination, Item, Machine, Node, NodeId, Resume, Rule};
use crate::sorted_set::SortedSet;
use rules::RuleTable;

pub struct Lowered<'a> {
    pub item: &'a Item,
    pub machine: &'a Machine,
    pub rules: RuleTable,
    /// By node.
    pub clocks: Vec<Clock>,
    /// Each way in which a block can be entered by its history.
    pub resumed: SortedSet<(NodeId, Resume)>,
    /// The blocks that a rule from inside them can leave.
    left_from_inside: SortedSet<NodeId>,
}

impl<'a> Lowered<'a> {
    /// A rule with more than `most_copies` sources is written once for all of them.
    pub fn new(item: &'a Item, machine: &'a Machine, most_copies: usize) -> Self {
        let rules = RuleTable::new(item, machine, most_copies);
        let nodes = 0..item.nodes.len();
        let mut left_from_inside = SortedSet::new();
        for source in nodes.clone() {
            let moving = rules.all_of(source).map(|rule| &machine.rules[rule]);
            for to in moving.filter_map(|rule| rule.to.as_ref()) {
                let scope = transition::scope(item, Site::State(source), to);
                let left = item.ancestors(source);
                left_from_inside.extend(left.take_while(|&block| Some(block) != scope));
            }
        }
        Self {
            item,
            machine,
            clocks: (nodes.map(|node| clock::of(item, machine, &rules, node))).collect(),
            resumed: history::resumed(item, machine),
            left_from_inside,
            rules,
        }
    }

    pub fn transition(&self, site: Site, to: &Destination) -> Transition {
        transition::lower(self.item, site, to)
    }

    pub fn rule(&self, index: usize) -> &'a Rule {
        &self.machine.rules[index]
    }

    /// The machine is at 0, and its own states at 1.
    pub fn depth(&self, node: Option<NodeId>) -> usize {
        node.map_or(0, |node| 1 + self.item.ancestors(node).count())
    }

    pub fn has_history(&self, block: NodeId) -> bool {
        let is_resumed = |how| self.resumed.contains(&(block, how));
        !self.item.nodes[block].is_parallel
            && (is_resumed(Resume::Shallow) || is_resumed(Resume::Deep))
    }

    /// The `while` rules of a state.
    pub fn sustained(&self, node: NodeId) -> impl Iterator<Item = usize> {
        let polled = self.rules.of(node, Kind::Polled).iter().copied();
        polled.filter(|&rule| self.rule(rule).is_sustained)
    }

    /// Whether the block has work to do after its children, which it must skip once they left it.
    pub fn must_know_if_left(&self, block: NodeId) -> bool {
        let has_work = self.item.nodes[block].is_parallel
            || self.item.header.options.check_first.is_some()
            || self.puts_off_rules(block);
        has_work && self.left_from_inside.contains(&block)
    }

    /// Whether a rule of the block may wait until its children have had a slice of `advance`.
    pub fn puts_off_rules(&self, block: NodeId) -> bool {
        let mut polled = self.rules.of(block, Kind::Polled).iter();
        polled.any(|&rule| slice_end(self.rule(rule)) != SliceEnd::Never)
    }

    /// Whether a polled rule of a later region asks what is active in this one.
    pub fn is_tested_later(&self, region: NodeId) -> bool {
        let (item, block) = (self.item, self.item.nodes[region].parent);
        let later = (region..item.nodes.len())
            .filter(|&node| item.contains(block, node) && !item.is_within(node, region));
        let rules = later.flat_map(|node| self.rules.of(node, Kind::Polled));
        let mut tests = rules.flat_map(|&rule| &self.rule(rule).tests);
        tests.any(|test| item.is_within(test.state, region))
    }

    /// Whether the state, or a region that is entered with it, has a parameter with no default.
    pub fn needs_arguments(&self, state: NodeId) -> bool {
        let node = &self.item.nodes[state];
        let mut regions = node.children.iter().filter(|_| node.is_parallel);
        node.needs_arguments() || regions.any(|&region| self.needs_arguments(region))
    }

    pub fn defers(&self) -> bool {
        self.machine.defers()
    }

    /// Whether its calls end with settling passes, held inputs or pulled ones.
    pub fn runs_to_completion(&self) -> bool {
        self.item.header.options.settle.is_some() || self.item.pull.is_some() || self.defers()
    }

    /// Whether `start` can finish it.
    pub fn may_finish_at_start(&self) -> bool {
        let halts = |rule: &Rule| matches!(rule.to, Some(Destination::Halt(_)));
        if self.runs_to_completion() {
            return self.machine.rules.iter().any(halts);
        }
        let mut rules = self.rules.starts(None).to_vec();
        let mut seen = SortedSet::new();
        while let Some(rule) = rules.pop().map(|rule| self.rule(rule)) {
            if halts(rule) {
                return true;
            }
            for target in rule.targets() {
                if Node::is_choice(&self.item.nodes[target.node]) && seen.insert(target.node) {
                    rules.extend(self.rules.all_of(target.node));
                }
            }
        }
        false
    }
}
