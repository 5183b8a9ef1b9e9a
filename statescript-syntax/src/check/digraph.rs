//! Reachability and cycles among nodes, without recursion.

use crate::ir::{Entry, NodeId};
use crate::names::plain;
use proc_macro2::{Ident, Span};

/// For each node, where it leads and where that is written.
pub struct Digraph(Vec<Vec<(NodeId, Span)>>);

pub struct Cycle {
    /// `a -> b -> a`.
    pub path: String,
    /// The source and target of the edge that closes it, and where that target is written.
    pub last_edge: (NodeId, NodeId),
    pub span: Span,
}

impl Digraph {
    pub fn new(nodes: usize) -> Self {
        Self(vec![Vec::new(); nodes])
    }

    pub fn add(&mut self, from: NodeId, to: &Entry) {
        self.link(from, to.node, to.span);
    }

    pub fn link(&mut self, from: NodeId, to: NodeId, span: Span) {
        self.0[from].push((to, span));
    }

    pub fn successors(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        self.0[node].iter().map(|&(target, _)| target)
    }

    /// Marks `root` and all that it leads to.
    pub fn flood(&self, root: NodeId, reached: &mut [bool]) {
        let mut pending = vec![root];
        while let Some(node) = pending.pop() {
            if !std::mem::replace(&mut reached[node], true) {
                pending.extend(self.successors(node));
            }
        }
    }

    /// Cycles that share no node, since one wrong wire may close many that do.
    pub fn cycles<'a>(
        &self,
        name_of: &dyn Fn(NodeId) -> &'a Ident,
        roots: &[NodeId],
    ) -> Vec<Cycle> {
        let mut cycles = Vec::new();
        let mut visited = vec![false; self.0.len()];
        let mut depth_on_path = vec![None; self.0.len()];
        for root in roots.iter().copied().chain(0..self.0.len()) {
            if std::mem::replace(&mut visited[root], true) {
                continue;
            }
            depth_on_path[root] = Some(0);
            let mut path = vec![(root, self.0[root].iter())];
            // The path above this depth has no node of a reported cycle.
            let mut clean_from = 0;
            while let Some((node, edges)) = path.last_mut() {
                let Some(&(target, span)) = edges.next() else {
                    depth_on_path[*node] = None;
                    path.pop();
                    clean_from = clean_from.min(path.len());
                    continue;
                };
                let from = *node;
                if !std::mem::replace(&mut visited[target], true) {
                    depth_on_path[target] = Some(path.len());
                    path.push((target, self.0[target].iter()));
                } else if let Some(depth) =
                    depth_on_path[target].filter(|&depth| depth >= clean_from)
                {
                    let members = path[depth..].iter().map(|(node, _)| *node).chain([target]);
                    let names: Vec<_> = members.map(|node| plain(name_of(node))).collect();
                    cycles.push(Cycle {
                        path: names.join(" -> "),
                        last_edge: (from, target),
                        span,
                    });
                    clean_from = path.len();
                }
            }
        }
        cycles
    }
}
