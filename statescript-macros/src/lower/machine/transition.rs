//! A transition as steps: what is left, and after the rule's block, what is entered.

use crate::ir::{Destination, Entry, Item, NodeId, Resume};

/// Where a transition sets out from. `None` is the machine.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Site {
    /// A `start` rule of this block.
    Start(Option<NodeId>),
    State(NodeId),
    /// A state that has finished through an exit.
    Finished(NodeId),
    /// Whichever child of this block is active.
    AnyChild(Option<NodeId>),
    Choice(NodeId),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reason {
    Finished,
    Interrupted,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Departure {
    /// All that is active inside the source, which is a block.
    Inside(NodeId),
    /// The active child of this block, as the source, after all that is inside it.
    AnyChild(Option<NodeId>),
    /// A region that the source is not in, after all that is inside it.
    Region(NodeId),
    /// The source or a block around it, with nothing active inside it any more.
    State(NodeId, Reason),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Arrival {
    /// With the arguments of this target of the rule, or else its defaults.
    State(NodeId, Option<usize>),
    /// What a block that was just entered starts in.
    Start(NodeId),
    Resume(NodeId, Resume),
    /// The state and all inside it have been entered.
    Entered(NodeId),
    Choice(NodeId),
    Halt,
}

#[derive(Debug)]
pub struct Transition {
    pub scope: Option<NodeId>,
    pub departures: Vec<Departure>,
    pub arrivals: Vec<Arrival>,
}

impl Site {
    /// The innermost block that is active once the source has been left.
    pub fn block(self, item: &Item) -> Option<NodeId> {
        match self {
            Self::Start(block) | Self::AnyChild(block) => block,
            Self::State(node) | Self::Finished(node) | Self::Choice(node) => {
                item.nodes[node].parent
            }
        }
    }

    /// The source, if it is one known node.
    pub fn node(self) -> Option<NodeId> {
        match self {
            Self::State(node) | Self::Finished(node) | Self::Choice(node) => Some(node),
            Self::Start(_) | Self::AnyChild(_) => None,
        }
    }
}

pub fn scope(item: &Item, site: Site, to: &Destination) -> Option<NodeId> {
    match to {
        Destination::Halt(_) => None,
        _ => scope_of_targets(item, site, to.targets()),
    }
}

fn scope_of_targets(item: &Item, site: Site, targets: &[Entry]) -> Option<NodeId> {
    // Any child stands for them all, as they have the same blocks around them.
    let any_child = || Some(item.nodes[site.block(item)?].children[0]);
    item.scope(site.node().or_else(any_child)?, targets)
}

pub fn lower(item: &Item, site: Site, to: &Destination) -> Transition {
    match to {
        Destination::Halt(_) => Transition {
            scope: None,
            departures: departures(item, site, None),
            arrivals: vec![Arrival::Halt],
        },
        _ => Transition::new(item, site, to.targets()),
    }
}

impl Transition {
    pub fn new(item: &Item, site: Site, targets: &[Entry]) -> Self {
        let scope = scope_of_targets(item, site, targets);
        let mut arrivals = Vec::new();
        match targets {
            [choice] if item.nodes[choice.node].is_choice() => {
                arrivals.push(Arrival::Choice(choice.node));
            }
            _ => enter_inside(item, scope, targets, None, &mut arrivals),
        }
        Self {
            scope,
            departures: departures(item, site, scope),
            arrivals,
        }
    }

    /// The blocks around the source that it leaves, innermost first.
    pub fn blocks_left(&self, site: Site) -> impl Iterator<Item = NodeId> {
        self.departures.iter().filter_map(move |step| match *step {
            Departure::State(node, _) if Some(node) != site.node() => Some(node),
            _ => None,
        })
    }
}

impl Arrival {
    /// Enters a state that no rule names, and what `how` or its `start` rules choose inside it.
    pub fn unnamed(item: &Item, state: NodeId, how: Option<Resume>) -> Vec<Self> {
        let mut arrivals = Vec::new();
        enter(item, state, &[], how, &mut arrivals);
        arrivals
    }
}

/// Innermost first. Among regions the source's goes first, and the others in written order.
fn departures(item: &Item, site: Site, scope: Option<NodeId>) -> Vec<Departure> {
    let mut steps = match site {
        Site::Start(_) | Site::Choice(_) => Vec::new(),
        Site::AnyChild(block) => vec![Departure::AnyChild(block)],
        Site::Finished(node) => vec![Departure::State(node, Reason::Finished)],
        Site::State(node) => {
            let inside = (item.nodes[node].is_block()).then_some(Departure::Inside(node));
            let own = Departure::State(node, Reason::Interrupted);
            inside.into_iter().chain([own]).collect()
        }
    };
    let (mut child, mut around) = (site.node(), site.block(item));
    while let Some(block) = around.filter(|_| around != scope) {
        let node = &item.nodes[block];
        let regions = node.children.iter().copied();
        let others = regions.filter(|&region| node.is_parallel && Some(region) != child);
        steps.extend(others.map(Departure::Region));
        steps.push(Departure::State(block, Reason::Interrupted));
        (child, around) = (Some(block), node.parent);
    }
    steps
}

/// Outermost first, and regions in written order.
fn enter_inside(
    item: &Item,
    block: Option<NodeId>,
    targets: &[Entry],
    how: Option<Resume>,
    steps: &mut Vec<Arrival>,
) {
    let mut inside = (targets.iter()).filter(|target| item.contains(block, target.node));
    match (inside.next(), block) {
        (Some(_), Some(block)) if item.nodes[block].is_parallel => {
            for &region in &item.nodes[block].children {
                enter(item, region, targets, how, steps);
            }
        }
        (Some(target), _) => {
            let outer = item.ancestors(target.node);
            let child = outer.take_while(|&node| Some(node) != block).last();
            enter(item, child.unwrap_or(target.node), targets, None, steps);
        }
        (None, Some(block)) => {
            steps.push(how.map_or(Arrival::Start(block), |how| Arrival::Resume(block, how)));
        }
        (None, None) => {}
    }
}

fn enter(
    item: &Item,
    state: NodeId,
    targets: &[Entry],
    how: Option<Resume>,
    steps: &mut Vec<Arrival>,
) {
    let target = targets.iter().position(|target| target.node == state);
    steps.push(Arrival::State(state, target));
    if item.nodes[state].is_block() {
        let how = target.map_or(how, |target| targets[target].resume);
        enter_inside(item, Some(state), targets, how, steps);
    }
    steps.push(Arrival::Entered(state));
}
