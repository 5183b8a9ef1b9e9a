//! The steps of firing and of disabling one wire statement.

use crate::analysis::{Link, Wiring};
use crate::ir::{Entry, Halt, NodeId, Target};
use crate::sorted_set::SortedSet;

pub enum Step<'a> {
    /// Tells the observer that the statement fires, and runs its block.
    Begin(usize),
    /// Notes that a wire has started its target, or has arrived at a join.
    Mark(usize),
    Unmark(usize),
    /// Works out the arguments for the `Activate` or `Run` that follows.
    Arguments(&'a Entry),
    /// Deactivates the state, if it is active, ahead of a restart.
    Interrupt(NodeId),
    /// Builds the state's value and activates it, or starts one more instance of a pool.
    Activate(NodeId),
    /// Runs a node that takes no time.
    Run(NodeId),
    Abort(NodeId),
    DeferAbort(NodeId),
    DeferHalt(&'a Halt),
    /// Ends the state if it is active, and disables its outputs either way.
    Disable(NodeId),
    /// Disables the outputs of a node that takes no time.
    DisableThrough(NodeId),
    /// Runs the steps unless the state is active, or the pool is full.
    IfAdmitted(NodeId, Vec<Self>),
    /// Runs the steps if all these marks are set, and clears them first.
    IfMarked(Vec<usize>, Vec<Self>),
}

/// A statement's block, and then each of its targets.
pub fn fire<'a>(wiring: &Wiring<'a>, wire: usize) -> Vec<Step<'a>> {
    let mut steps = vec![Step::Begin(wire)];
    for (at, target) in wiring.graph.wires[wire].targets.iter().enumerate() {
        match target {
            Target::Enter(entry) => steps.extend(send(wiring, (wire, at), entry, false)),
            Target::Restart(entry) => steps.extend(send(wiring, (wire, at), entry, true)),
            Target::Abort(victim, _) if wiring.is_deferred(wire, *victim) => {
                steps.push(Step::DeferAbort(*victim));
            }
            Target::Abort(victim, _) => steps.push(Step::Abort(*victim)),
            Target::Halt(halt) => steps.push(Step::DeferHalt(halt)),
        }
    }
    steps
}

/// A message to a node. One that is ignored leaves no mark, and its arguments are not worked out.
fn send<'a>(wiring: &Wiring, link: Link, entry: &'a Entry, restarts: bool) -> Vec<Step<'a>> {
    let (id, node) = (entry.node, &wiring.item.nodes[entry.node]);
    let marks = [&wiring.marks, &wiring.arrivals].into_iter();
    let mut steps: Vec<_> = (marks.filter_map(|marks| marks.get(&link)))
        .map(|&mark| Step::Mark(mark))
        .collect();
    steps.extend((!node.params.is_empty()).then_some(Step::Arguments(entry)));
    if !node.is_state() {
        steps.push(Step::Run(id));
        return steps;
    }
    steps.extend(restarts.then_some(Step::Interrupt(id)));
    steps.push(Step::Activate(id));
    if restarts {
        steps
    } else {
        vec![Step::IfAdmitted(id, steps)]
    }
}

/// Ends what a statement has started.
pub fn disable<'a>(wiring: &Wiring, wire: usize) -> Vec<Step<'a>> {
    let targets = wiring.entered(wire);
    let targets = targets.filter(|&(_, target)| wiring.holds_state[target]);
    let disabled = targets.flat_map(|(at, target)| {
        let arrival = wiring.arrivals.get(&(wire, at));
        let mut steps = Vec::from_iter(arrival.map(|&arrival| Step::Unmark(arrival)));
        steps.push(if wiring.item.nodes[target].is_state() {
            Step::Disable(target)
        } else {
            Step::DisableThrough(target)
        });
        match wiring.marks.get(&(wire, at)) {
            Some(&mark) => vec![Step::IfMarked(vec![mark], steps)],
            None => steps,
        }
    });
    disabled.collect()
}

/// A join runs its outputs once every wire into it has arrived, and then waits anew.
pub fn join<'a>(wiring: &Wiring, join: NodeId, outputs: Vec<Step<'a>>) -> Step<'a> {
    let links = wiring.inputs[join].iter().flat_map(|&wire| {
        let into_join = wiring.entered(wire).filter(|&(_, target)| target == join);
        into_join.map(move |(at, _)| (wire, at))
    });
    let arrivals = SortedSet::from_iter(links.map(|link| wiring.arrivals[&link]));
    Step::IfMarked(arrivals.to_vec(), outputs)
}
