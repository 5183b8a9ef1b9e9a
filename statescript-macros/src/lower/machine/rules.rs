//! The rules that each node tries, and those that are written once for many states.

use crate::ir::{Item, Machine, NodeId, Origin, Rule};
use crate::sorted_set::SortedSet;
use std::ops::Range;

/// Many `_` rules are shared even by few states, once their copies exceed the limit by this factor.
const COPIES_OF_MANY: usize = 32;

/// What sets a rule off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// An update, or arrival at a choice.
    Polled,
    Input,
    Exit,
}

/// One turn in a state's search for a rule that holds.
#[derive(Clone, Debug, PartialEq)]
pub enum Attempt {
    Own(usize),
    /// The shared rules of the state's block whose indices lie in this range.
    Shared(Range<usize>),
}

/// Rules go by their index, and are in written order.
pub struct RuleTable {
    by_node: Vec<[Vec<usize>; 3]>,
    /// By `level`, as are the rules that the leaves of a block share.
    starts: Vec<Vec<usize>>,
    shared: Vec<[Vec<usize>; 3]>,
    /// The groups of which some leaf tries the rules in several runs, with its own in between.
    pub split: SortedSet<(Option<NodeId>, Kind)>,
    is_shared: Vec<bool>,
    is_block: Vec<bool>,
}

/// The machine comes first, and then each node.
fn level(block: Option<NodeId>) -> usize {
    block.map_or(0, |block| block + 1)
}

fn kind(rule: &Rule) -> Kind {
    match (&rule.from, &rule.on) {
        (Origin::Exit(..), _) => Kind::Exit,
        (_, Some(_)) => Kind::Input,
        (_, None) => Kind::Polled,
    }
}

impl RuleTable {
    pub fn new(item: &Item, machine: &Machine, most_copies: usize) -> Self {
        let mut by_node = vec![<[Vec<usize>; 3]>::default(); item.nodes.len()];
        let mut starts = vec![Vec::new(); item.nodes.len() + 1];
        let mut shared = vec![<[Vec<usize>; 3]>::default(); starts.len()];
        let mut copies = vec![0; machine.rules.len()];
        for (index, rule) in machine.rules.iter().enumerate() {
            if matches!(rule.from, Origin::Start) {
                starts[level(rule.written_in)].push(index);
            }
            let sources = rule.sources(item);
            for &node in &sources {
                by_node[node][kind(rule) as usize].push(index);
            }
            if let Some(block) = common_parent(item, &sources) {
                let leaves = sources.iter().filter(|&&node| !item.nodes[node].is_block());
                copies[index] = leaves.count();
                shared[level(block)][kind(rule) as usize].push(index);
            }
        }
        let mut is_shared = vec![false; machine.rules.len()];
        for group in shared.as_flattened_mut() {
            keep_worth_sharing(machine, group, &copies, most_copies);
            for &rule in &*group {
                is_shared[rule] = true;
            }
        }
        let mut table = Self {
            split: SortedSet::new(),
            by_node,
            starts,
            shared,
            is_shared,
            is_block: item.nodes.iter().map(|node| node.is_block()).collect(),
        };
        for (id, node) in item.nodes.iter().enumerate() {
            for kind in [Kind::Polled, Kind::Input] {
                let attempts = table.attempts(id, kind).into_iter();
                if attempts
                    .filter(|it| matches!(it, Attempt::Shared(_)))
                    .count()
                    > 1
                {
                    table.split.insert((node.parent, kind));
                }
            }
        }
        table
    }

    pub fn of(&self, node: NodeId, kind: Kind) -> &[usize] {
        &self.by_node[node][kind as usize]
    }

    pub fn all_of(&self, node: NodeId) -> impl Iterator<Item = usize> {
        self.by_node[node].iter().flatten().copied()
    }

    pub fn starts(&self, block: Option<NodeId>) -> &[usize] {
        &self.starts[level(block)]
    }

    /// The rules that are written once for the leaves of `block`.
    pub fn shared(&self, block: Option<NodeId>, kind: Kind) -> &[usize] {
        &self.shared[level(block)][kind as usize]
    }

    /// A block has its own copy of every rule, since its children come between its rules' steps.
    pub fn is_shared_by(&self, rule: usize, node: NodeId) -> bool {
        self.is_shared[rule] && !self.is_block[node]
    }

    pub fn attempts(&self, node: NodeId, kind: Kind) -> Vec<Attempt> {
        let mut attempts = Vec::new();
        for &rule in self.of(node, kind) {
            match attempts.last_mut() {
                _ if !self.is_shared_by(rule, node) => attempts.push(Attempt::Own(rule)),
                Some(Attempt::Shared(run)) => run.end = rule + 1,
                _ => attempts.push(Attempt::Shared(rule..rule + 1)),
            }
        }
        attempts
    }
}

/// The block that holds all of `sources` directly, if one does and only one of them is ever active.
fn common_parent(item: &Item, sources: &[NodeId]) -> Option<Option<NodeId>> {
    let parent = item.nodes[*sources.first()?].parent;
    let are_regions = parent.is_some_and(|block| item.nodes[block].is_parallel);
    let are_siblings = (sources.iter()).all(|&node| item.nodes[node].parent == parent);
    (are_siblings && !are_regions).then_some(parent)
}

/// `copies` has each rule's number of sources. The `_` rules hide one another, so they are shared
/// all or none. A `while` rule is not, as it has a clock for each source.
fn keep_worth_sharing(
    machine: &Machine,
    group: &mut Vec<usize>,
    copies: &[usize],
    most_copies: usize,
) {
    let (mut all, mut most, mut is_sustained) = (0, 0, false);
    for &index in &*group {
        let rule = &machine.rules[index];
        if rule.is_from_any() {
            (all, most) = (all + copies[index], most.max(copies[index]));
            is_sustained |= rule.is_sustained;
        }
    }
    let shares_wild = !is_sustained && (most > most_copies || all > most_copies * COPIES_OF_MANY);
    group.retain(|&index| {
        let rule = &machine.rules[index];
        if rule.is_from_any() {
            shares_wild && copies[index] > 0
        } else {
            copies[index] > most_copies && !rule.is_sustained
        }
    });
}
