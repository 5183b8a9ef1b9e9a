//! Names to indices: turns a configured item into an [`ir::Item`].
//!
//! What cannot be resolved is reported and left out, and [`Gaps`] records that it was there.

mod bounds;
mod declarations;
mod gaps;
mod ports;
mod rules;
mod scope;
mod targets;
#[cfg(test)]
mod tests;
mod triggers;
mod wires;

pub use gaps::Gaps;

use crate::diagnostic::Diagnostics;
use crate::tree::Kind;
use crate::{configure, ir};
use scope::Scope;

pub fn item(item: configure::Item, errors: &mut Diagnostics) -> (ir::Item, Gaps) {
    let configure::Item { kind, header, body } = item;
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
