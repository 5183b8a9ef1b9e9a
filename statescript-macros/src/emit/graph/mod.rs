//! A graph: a struct for its storage, and impls that give the runtime its wires and its user's code.

mod calls;
mod groups;
mod inspect;
mod instant;
mod passes;
mod plan;
mod save;
mod states;
mod steps;
mod storage;
mod timekeeping;

use super::context::Context;
use super::item::parts::{Field, Parts};
use super::thresholds::{ONE_BY_ONE, STATES_PER_UNIT};
use super::tokens::ident;
use crate::analysis::Wiring;
use crate::code::Tokens;
use crate::ir::Graph;
use crate::layout::graph::{Layout, TypeFacts};
use crate::lower::graph::Program;
use groups::Groups;
use plan::Plan;
use storage::Storage;

pub fn expand(cx: &Context, graph: &Graph) -> Parts {
    let wiring = &Wiring::of(cx.item, graph);
    let program = &Program::of(wiring);
    let types = |node| {
        let ty = cx.types.get(node)?;
        Some(TypeFacts {
            index: cx.types.index_of(node)?,
            is_generic: ty.is_generic,
            is_exit_only: ty.is_exit_only,
        })
    };
    let is_large = program.order.len() > ONE_BY_ONE;
    let group_size = if is_large { STATES_PER_UNIT } else { 1 };
    let layout = &Layout::of(wiring, program, types, group_size);
    let storage = &Storage::new(cx, wiring, layout);
    let plan = Plan {
        cx,
        wiring,
        program,
        storage,
        groups: Groups::new(cx, storage, &program.order),
    };
    let field = Field::new(ident("__nodes"), storage.ty());
    Parts {
        fields: vec![(field, storage.new_value())],
        types: storage.declarations(),
        items: Tokens::from_iter([
            plan.state_impls(),
            plan.wiring_impl(),
            plan.groups.tables(),
            plan.nodes_impl(),
            storage.std_traits(),
            storage.capacity_checks(false),
            plan.saving(),
        ]),
        dispatch: Tokens::from_iter([plan.builders(), plan.instant_nodes(), plan.calls()]),
        methods: plan.methods(),
        views: plan.views(),
        bodies: plan.bodies(),
        std_bodies: plan.std_bodies(),
    }
}
