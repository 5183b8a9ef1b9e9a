//! All the steps of one graph, and the order of its visits.

use super::steps::{self, Step};
use crate::analysis::{Mentions, Wiring};
use crate::ir::{Code, Node, NodeId, NodeKind, Outlet, Source};
use crate::names::plain;
use crate::sorted_set::SortedSet;
use std::collections::HashMap;

pub struct Program<'a> {
    pub start: Vec<Step<'a>>,
    /// What disabling `start` does.
    pub end: Vec<Step<'a>>,
    /// By node: the statements whose source it is, in written order. A join has one for them all.
    pub outputs: Vec<Vec<Output<'a>>>,
    /// The states in the order that updates and inputs reach them.
    pub order: Vec<NodeId>,
    /// By node: the states that get a last call when it runs out of time.
    pub last_calls: Vec<Vec<NodeId>>,
    /// The states whose abort may have to wait, in the order that they are then aborted.
    pub deferred_victims: SortedSet<NodeId>,
    pub halts: bool,
    /// The nodes whose turn may leave an abort or a halt waiting.
    pub deferring: SortedSet<NodeId>,
    /// The typed states that some block names, and so may halt behind the graph's back.
    pub lent: SortedSet<NodeId>,
    states_by_name: HashMap<String, NodeId>,
}

pub struct Output<'a> {
    pub outlet: &'a Outlet,
    pub fire: Vec<Step<'a>>,
    pub disable: Vec<Step<'a>>,
    /// Whether firing it can neither start, end nor change any state.
    pub is_harmless: bool,
}

/// Which updates visit a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Pace {
    Never,
    Always,
    /// Those in which it is due if its type is lazy, and otherwise all.
    ByType,
}

impl Pace {
    pub fn of(node: &Node) -> Self {
        match &node.kind {
            _ if node.hooks().update.is_some() => Self::Always,
            NodeKind::Typed { .. } => Self::ByType,
            NodeKind::Watch(_) | NodeKind::Until(_) | NodeKind::Inline { check: Some(_), .. } => {
                Self::Always
            }
            _ => Self::Never,
        }
    }
}

impl<'a> Program<'a> {
    pub fn of(wiring: &Wiring<'a>) -> Self {
        let (nodes, order) = (&wiring.item.nodes, wiring.update_order());
        let names = order.iter().map(|&node| (plain(&nodes[node].name), node));
        let from_start = wiring.from_start.iter().copied();
        let mut program = Self {
            start: (from_start.clone())
                .flat_map(|wire| steps::fire(wiring, wire))
                .collect(),
            end: (from_start.flat_map(|wire| steps::disable(wiring, wire))).collect(),
            outputs: Vec::new(),
            last_calls: (0..nodes.len())
                .map(|node| last_call(wiring, node))
                .collect(),
            deferred_victims: SortedSet::new(),
            halts: false,
            deferring: SortedSet::new(),
            lent: SortedSet::new(),
            states_by_name: names.collect(),
            order,
        };
        let is_harmless = wiring.harmless_wires(|code| !program.states_named(code).is_empty());
        let outputs: Vec<_> = (0..nodes.len())
            .map(|node| outputs(wiring, node, &is_harmless))
            .collect();
        let defers = |output: &Output| !deferred(&output.fire).is_empty();
        program.deferring = wiring.leading_to(|node| outputs[node].iter().any(defers));
        let fired = outputs.iter().flatten().map(|output| &output.fire);
        let deferred: Vec<_> = (fired.chain([&program.start]))
            .flat_map(|steps| deferred(steps))
            .collect();
        program.halts = deferred.contains(&None);
        program.deferred_victims = deferred.into_iter().flatten().collect();
        program.outputs = outputs;
        program.lent = (blocks(wiring).flat_map(|code| program.states_named(&code)))
            .filter(|&node| nodes[node].is_typed())
            .collect();
        program
    }

    /// The states whose names the code may use as variables.
    pub fn states_named(&self, code: &Code) -> Vec<NodeId> {
        let mentions = Mentions::of(code);
        let named = mentions.variables();
        (named.filter_map(|name| self.states_by_name.get(name).copied())).collect()
    }
}

fn outputs<'a>(wiring: &Wiring<'a>, node: NodeId, is_harmless: &[bool]) -> Vec<Output<'a>> {
    let outputs = wiring.from_node[node].iter().filter_map(|&wire| {
        let Source::Node(_, outlet) = &wiring.graph.wires[wire].source else {
            return None;
        };
        Some(Output {
            outlet,
            fire: steps::fire(wiring, wire),
            disable: steps::disable(wiring, wire),
            is_harmless: is_harmless[wire],
        })
    });
    if !matches!(wiring.item.nodes[node].kind, NodeKind::Join) {
        return outputs.collect();
    }
    let (fire, disable): (Vec<_>, Vec<_>) = outputs.map(|all| (all.fire, all.disable)).unzip();
    vec![Output {
        outlet: &Outlet::Next,
        fire: vec![steps::join(
            wiring,
            node,
            fire.into_iter().flatten().collect(),
        )],
        disable: disable.into_iter().flatten().collect(),
        is_harmless: false,
    }]
}

/// Only a typed state can say how long it has left, and a pool's instances would not agree.
fn last_call(wiring: &Wiring, owner: NodeId) -> Vec<NodeId> {
    let nodes = &wiring.item.nodes;
    if !nodes[owner].is_typed() || nodes[owner].pool.is_some() {
        return Vec::new();
    }
    let mut owned = wiring.owned_by(owner);
    owned.retain(|&state| Pace::of(&nodes[state]) != Pace::Never);
    owned
}

/// The victim of each deferred abort among the steps, and `None` for each halt.
fn deferred(steps: &[Step]) -> Vec<Option<NodeId>> {
    let found = steps.iter().flat_map(|step| match step {
        Step::DeferAbort(victim) => vec![Some(*victim)],
        Step::DeferHalt(_) => vec![None],
        Step::IfMarked(_, steps) => deferred(steps),
        _ => Vec::new(),
    });
    found.collect()
}

/// The user's code in which states' names give their values.
fn blocks(wiring: &Wiring) -> impl Iterator<Item = Code> {
    let of_nodes = (wiring.item.nodes.iter()).filter_map(|node| match &node.kind {
        NodeKind::Action(block) => Some(block.stream()),
        NodeKind::Listen(listen) => listen.block.as_ref().map(|block| block.stream()),
        NodeKind::Computed { value, .. } => Some(value.clone()),
        _ => None,
    });
    let of_wires = (wiring.graph.wires.iter()).filter_map(|wire| wire.block.as_ref());
    of_nodes.chain(of_wires.map(|block| block.stream()))
}
