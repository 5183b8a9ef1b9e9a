//! Who owns what: the wires along which a disable would end something.
//!
//! A graph remembers this only for wires into a node with several inputs. A save lists the others
//! too, since a patch may give their node a second input.

use super::plan::{Input, Node, Note};
use crate::engine::Bits;
use core::fmt::{self, Write};
use core::iter;
use serde::de::Error;

/// One input of a node. It displays as the name that a save gives it.
#[derive(Clone, Copy)]
pub(super) struct Wire {
    nodes: &'static [Node],
    target: &'static Node,
    index: usize,
}

impl Wire {
    fn all_into(
        nodes: &'static [Node],
        target: &'static Node,
    ) -> impl Iterator<Item = Self> + Clone {
        (0..target.inputs.len()).map(move |index| Self {
            nodes,
            target,
            index,
        })
    }

    fn input(self) -> &'static Input {
        &self.target.inputs[self.index]
    }

    fn is_named(self, name: &str) -> bool {
        let mut rest = Expected(name);
        write!(rest, "{self}").is_ok() && rest.0.is_empty()
    }
}

impl fmt::Display for Wire {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Input { source, port, .. } = *self.input();
        let source_name = source.map_or("start", |node| self.nodes[usize::from(node)].name);
        let dot = if port.is_empty() { "" } else { "." };
        write!(f, "{source_name}{dot}{port} -> {}", self.target.name)?;
        let earlier = self.target.inputs[..self.index].iter();
        match (earlier.filter(|other| (other.source, other.port) == (source, port))).count() {
            0 => Ok(()),
            twins => write!(f, " #{}", twins + 1),
        }
    }
}

/// Accepts only what its text begins with, and takes that off.
struct Expected<'a>(&'a str);

impl Write for Expected<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0 = self.0.strip_prefix(text).ok_or(fmt::Error)?;
        Ok(())
    }
}

fn carries(input: &Input, is_target_live: bool, marks: &impl Bits) -> bool {
    (input.mark).map_or(is_target_live, |mark| marks.has(mark.into()))
}

/// Notes the sources of the node's inputs that carry a disable as live.
fn pass_back(node: &Node, is_live: bool, notes: &mut [Note], marks: &impl Bits) {
    let inputs = node.inputs.iter();
    for input in inputs.filter(|input| carries(input, is_live, marks)) {
        if let Some(source) = input.source {
            notes[usize::from(source)].is_live = true;
        }
    }
}

/// The wires that a save lists.
pub(super) fn live(
    nodes: &'static [Node],
    notes: &mut [Note],
    active: &impl Bits,
    marks: &impl Bits,
) -> impl Iterator<Item = Wire> + Clone {
    for (index, node) in nodes.iter().enumerate().rev() {
        notes[index].is_live |= node.rank_in(active).is_some();
        pass_back(node, notes[index].is_live, notes, marks);
    }
    nodes.iter().zip(&*notes).flat_map(move |(node, note)| {
        Wire::all_into(nodes, node).filter(move |wire| carries(wire.input(), note.is_live, marks))
    })
}

/// The wires that have arrived at a join.
pub(super) fn arrived(
    nodes: &'static [Node],
    marks: &impl Bits,
) -> impl Iterator<Item = Wire> + Clone {
    let wires = nodes
        .iter()
        .flat_map(move |node| Wire::all_into(nodes, node));
    wires.filter(|wire| wire.input().has_arrived(marks))
}

/// Sets the mark of the wire with this name, if there is still such a wire and it has one.
pub(super) fn mark(nodes: &'static [Node], name: &str, has_arrived: bool, marks: &mut impl Bits) {
    let target_name = name.split(' ').nth(2);
    let target = nodes.iter().find(|node| Some(node.name) == target_name);
    let wire = target.and_then(|node| Wire::all_into(nodes, node).find(|wire| wire.is_named(name)));
    let Some(input) = wire.map(Wire::input) else {
        return;
    };
    let arrival = input.arrival.filter(|_| has_arrived);
    for bit in input.mark.into_iter().chain(arrival) {
        marks.insert(bit.into());
    }
}

/// A join fires as its last wire arrives, which nothing can do on a load.
pub(super) fn check_joins<E: Error>(nodes: &[Node], marks: &impl Bits) -> Result<(), E> {
    let is_complete = |node: &&Node| {
        !node.inputs.is_empty() && node.inputs.iter().all(|input| input.has_arrived(marks))
    };
    nodes.iter().find(is_complete).map_or(Ok(()), |join| {
        Err(E::custom(format_args!(
            "every wire into the join `{}` is saved as arrived, so it has nothing to wait for",
            join.name
        )))
    })
}

/// Makes sure that a disable from `start` reaches every active state and waiting join, as it does in any run.
///
/// A patch or an edit may have taken away the wire that started a node. The node then goes to the
/// first of its inputs that comes from an active state, or else to the first.
pub(super) fn adopt_orphans(
    nodes: &[Node],
    notes: &mut [Note],
    active: &impl Bits,
    marks: &mut impl Bits,
) {
    for (index, node) in nodes.iter().enumerate().rev() {
        let is_waiting = node.inputs.iter().any(|input| input.has_arrived(marks));
        if !notes[index].is_live && !is_waiting && node.rank_in(active).is_none() {
            continue;
        }
        if !node.inputs.iter().any(|input| carries(input, true, marks)) {
            let from_active = node
                .inputs
                .iter()
                .find(|input| comes_from_active(nodes, input, active));
            if let Some(mark) = from_active
                .or(node.inputs.first())
                .and_then(|input| input.mark)
            {
                marks.insert(mark.into());
            }
        }
        pass_back(node, true, notes, marks);
    }
}

/// Whether the wire comes from an active state, perhaps through a line of actions and conditions.
fn comes_from_active(nodes: &[Node], input: &Input, active: &impl Bits) -> bool {
    let source = |input: &Input| input.source.map(|index| &nodes[usize::from(index)]);
    iter::successors(source(input), |node| source(node.inputs.first()?))
        .find(|node| node.rank.is_some())
        .is_some_and(|state| state.rank_in(active).is_some())
}
