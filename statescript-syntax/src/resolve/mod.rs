//! Names to indices: turns the syntax tree into an [`ir::Item`].
//!
//! What cannot be resolved is reported and left out, and [`Gaps`] records that it was there.

mod bounds;
mod declarations;
mod ports;
mod rules;
mod scope;
mod targets;
#[cfg(test)]
mod tests;
mod triggers;
mod wires;

use crate::diagnostic::Diagnostics;
use crate::ir::{self, NodeId};
use crate::syntax::{self, Kind};
use scope::Scope;
use std::collections::BTreeSet;

/// What earlier mistakes have hidden, so that no check reports it as missing.
#[derive(Default)]
pub struct Gaps {
    /// The nodes that are broken, or that a statement which was left out may have led to or from.
    pub nodes: BTreeSet<NodeId>,
    /// Whether a statement that was left out may have been a `start`.
    pub start: bool,
    /// Whether something unreadable, or a name unlike every node, may have led to any of them.
    pub any_target: bool,
    /// Whether an `input` statement may have been unreadable.
    pub input: bool,
}

pub fn item(item: syntax::Item, errors: &mut Diagnostics) -> (ir::Item, Gaps) {
    let syntax::Item {
        kind, header, body, ..
    } = item;
    let mut scope = Scope::new(&header, kind, &body.unread, errors);
    scope.gaps.start |= body.lost_source;
    scope.gaps.any_target |= body.lost_target || body.lost_source;
    scope.declare_all(body.nodes);
    let vars = declarations::distinct_vars(body.vars, scope.errors);
    let resolved = match kind {
        Kind::Graph => {
            scope.reject_machine_statements(&body.jumps, body.on_change.as_ref());
            let complete = scope.complete(body.complete);
            let wires = body
                .edges
                .into_iter()
                .filter_map(|edge| scope.wire(edge))
                .collect();
            ir::Body::Graph(ir::Graph { wires, complete })
        }
        Kind::Machine => {
            if let Some(complete) = body.complete {
                let help = "a machine finishes by a rule: `done -> halt(value) if ..;`";
                scope.errors.report(
                    complete.keyword,
                    "`complete` belongs in a `graph`, and this is a `machine`",
                    help,
                );
            }
            ir::Body::Machine(ir::Machine {
                rules: body
                    .edges
                    .into_iter()
                    .filter_map(|edge| scope.rule(edge))
                    .collect(),
                jumps: scope.jumps(body.jumps),
                on_change: body.on_change.map(|clause| clause.value),
            })
        }
    };
    let Scope { nodes, gaps, .. } = scope;
    let item = ir::Item {
        header,
        input: body.input.map(|clause| clause.value),
        vars,
        nodes,
        update: body.update.map(|clause| clause.value),
        pull: body.pull.map(|clause| clause.value),
        body: resolved,
    };
    (item, gaps)
}
