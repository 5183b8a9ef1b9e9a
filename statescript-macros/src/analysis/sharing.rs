//! Which states of a graph are never active together, and so can share their storage.
//!
//! The nodes that have one input form trees. A subgraph port finds its tree with nothing active
//! each time it fires. Below it, as long as each port fires at most once, a state has ended before
//! the tree of any of its exits begins, and of its exits, or a condition's branches, only one is
//! taken.

use super::Wiring;
use crate::ir::{NodeId, Outlet, OwnPort, Source};
use crate::names::plain;

/// When the tree behind a wire can be active, relative to the wire's source.
#[derive(Clone, PartialEq)]
pub enum Period {
    /// Beside the source and all of its other trees.
    Always,
    /// From the moment that the source is no longer active.
    Afterwards,
    /// While the source is active.
    Meanwhile,
    /// While the source is active, and never with another such tree of a different name.
    Side(String),
    /// Once all that the source owns has ended, and never with another exit's tree.
    Exit(String),
}

/// The trees of a graph.
pub struct Sharing {
    /// Parents come before their children.
    sorted: Vec<NodeId>,
    roots: Vec<NodeId>,
    pub children: Vec<Vec<(Period, NodeId)>>,
    /// By node: whether it runs at most once between two disables.
    pub runs_once: Vec<bool>,
}

impl Sharing {
    /// `is_exit` says whether a state's named port may be taken for an exit.
    pub fn of(wiring: &Wiring, mut is_exit: impl FnMut(NodeId, &OwnPort) -> bool) -> Self {
        let count = wiring.inputs.len();
        let mut trees = Self {
            sorted: wiring.sorted.clone(),
            roots: Vec::new(),
            children: vec![Vec::new(); count],
            runs_once: Vec::new(),
        };
        let mut runs_once = vec![false; count];
        for &node in &wiring.sorted {
            let only_source = match wiring.inputs[node][..] {
                [wire] => Some(&wiring.graph.wires[wire].source),
                _ => None,
            };
            let Some(Source::Node(parent, outlet)) = only_source else {
                runs_once[node] = only_source.is_some();
                trees.roots.push(node);
                continue;
            };
            let once = runs_once[*parent];
            // A pool's instances finish one by one, while it stays active.
            let finishes_once = once && wiring.item.nodes[*parent].pool.is_none();
            let period;
            (period, runs_once[node]) = match outlet {
                Outlet::Subgraph => (Period::Meanwhile, true),
                Outlet::Watched(side) => (Period::Side(side.to_string()), true),
                Outlet::Branch(branch) if once => (Period::Exit(branch.to_string()), true),
                Outlet::OnDeactivate(_) if once => (Period::Afterwards, true),
                Outlet::Own(port) if finishes_once && is_exit(*parent, port) => {
                    (Period::Exit(exit_name(port)), true)
                }
                Outlet::Next | Outlet::OnActivate | Outlet::OnAbort => (Period::Always, once),
                _ => (Period::Always, false),
            };
            trees.children[*parent].push((period, node));
        }
        Self { runs_once, ..trees }
    }

    /// Gives each node a place such that no two `counted` nodes that can be active together have
    /// the same. Returns the places, and how many there are.
    pub fn allot(&self, counted: impl Fn(NodeId) -> bool) -> (Vec<usize>, usize) {
        let count = self.children.len();
        // Each tree's offset is at first relative to that of its parent.
        let (mut widths, mut offsets) = (vec![0; count], vec![0; count]);
        for &node in self.sorted.iter().rev() {
            let mut row = Row {
                children: &self.children[node],
                widths: &widths,
                offsets: &mut offsets,
            };
            let afterwards = row.side_by_side(0, &Period::Afterwards);
            let meanwhile =
                row.side_by_side(afterwards.max(counted(node).into()), &Period::Meanwhile);
            let sides = row.overlaid(meanwhile, |period| matches!(period, Period::Side(_)));
            let exits = row.overlaid(afterwards, |period| matches!(period, Period::Exit(_)));
            widths[node] = row.side_by_side(sides.max(exits), &Period::Always);
        }
        let mut total = 0;
        for &root in &self.roots {
            offsets[root] = total;
            total += widths[root];
        }
        for &node in &self.sorted {
            for &(_, child) in &self.children[node] {
                offsets[child] += offsets[node];
            }
        }
        (offsets, total)
    }
}

/// Lays out the trees of one node's children.
struct Row<'a> {
    children: &'a [(Period, NodeId)],
    widths: &'a [usize],
    offsets: &'a mut [usize],
}

impl Row<'_> {
    /// Puts the trees of one period one after another from `start`, and returns where they end.
    fn side_by_side(&mut self, start: usize, period: &Period) -> usize {
        let trees = self.children.iter().filter(|(of, _)| of == period);
        trees.fold(start, |at, &(_, child)| {
            self.offsets[child] = at;
            at + self.widths[child]
        })
    }

    /// Lets each chosen period begin at `start`, and returns where the longest ends.
    fn overlaid(&mut self, start: usize, chosen: impl Fn(&Period) -> bool) -> usize {
        let mut periods: Vec<&Period> = Vec::new();
        for (period, _) in self.children {
            if chosen(period) && !periods.contains(&period) {
                periods.push(period);
            }
        }
        periods
            .into_iter()
            .map(|period| self.side_by_side(start, period))
            .fold(start, usize::max)
    }
}

fn exit_name(port: &OwnPort) -> String {
    match port {
        OwnPort::Named(name, _) => plain(name),
        OwnPort::Index(index, _) => index.to_string(),
        OwnPort::OtherExits(_) => "_".to_owned(),
    }
}
