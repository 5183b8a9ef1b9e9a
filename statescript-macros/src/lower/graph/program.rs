//! All the steps of one graph, and the order of its visits.

use super::steps::{self, Step};
use crate::analysis::{Mentions, Wiring};
use crate::ir::{Code, Listen, Node, NodeId, NodeKind, Outlet, Source};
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
        let mut program = Self {
            start: Vec::new(),
            end: Vec::new(),
            outputs: Vec::new(),
            last_calls: Vec::new(),
            deferred_victims: SortedSet::new(),
            halts: false,
            deferring: SortedSet::new(),
            lent: SortedSet::new(),
            states_by_name: HashMap::new(),
            order,
        };
        for &node in &program.order {
            (program.states_by_name).insert(plain(&nodes[node].name), node);
        }
        for &wire in &wiring.from_start {
            program.start.append(&mut steps::fire(wiring, wire));
            program.end.append(&mut steps::disable(wiring, wire));
        }
        let is_harmless = wiring.harmless_wires(|code| !program.states_named(code).is_empty());
        let (mut deferred, mut defers) = (Vec::new(), Vec::new());
        find_deferred(&program.start, &mut deferred);
        for node in 0..nodes.len() {
            let (outputs, before) = (outputs(wiring, node, &is_harmless), deferred.len());
            for output in &outputs {
                find_deferred(&output.fire, &mut deferred);
            }
            defers.push(deferred.len() > before);
            program.outputs.push(outputs);
            program.last_calls.push(last_call(wiring, node));
        }
        program.deferring = wiring.leading_to(|node| defers[node]);
        for &victim in &deferred {
            program.halts |= victim.is_none();
            program.deferred_victims.extend(victim);
        }
        for code in &blocks(wiring) {
            for &node in &program.states_named(code) {
                program.lent.extend(nodes[node].is_typed().then_some(node));
            }
        }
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
    let (mut fire, mut disable) = (Vec::new(), Vec::new());
    for mut output in outputs {
        fire.append(&mut output.fire);
        disable.append(&mut output.disable);
    }
    vec![Output {
        outlet: &Outlet::Next,
        fire: vec![steps::join(wiring, node, fire)],
        disable,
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

/// Adds the victim of each deferred abort among the steps, and `None` for each halt.
fn find_deferred(steps: &[Step], found: &mut Vec<Option<NodeId>>) {
    for step in steps {
        match step {
            Step::DeferAbort(victim) => found.push(Some(*victim)),
            Step::DeferHalt(_) => found.push(None),
            Step::IfMarked(_, steps) => find_deferred(steps, found),
            _ => {}
        }
    }
}

/// The user's code in which states' names give their values.
fn blocks(wiring: &Wiring) -> Vec<Code> {
    let mut blocks = Vec::new();
    for node in &wiring.item.nodes {
        match &node.kind {
            NodeKind::Action(block)
            | NodeKind::Listen(Listen {
                block: Some(block), ..
            }) => blocks.push(block.stream()),
            NodeKind::Computed { value, .. } => blocks.push(value.clone()),
            _ => {}
        }
    }
    for wire in &wiring.graph.wires {
        if let Some(block) = &wire.block {
            blocks.push(block.stream());
        }
    }
    blocks
}
