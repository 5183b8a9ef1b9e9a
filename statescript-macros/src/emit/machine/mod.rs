//! A machine: the steps of `lower::machine`, as methods of the vars that match on its slot.

mod announce;
mod calls;
mod choice;
mod dispatch;
mod empty;
mod enter;
mod leave;
mod methods;
mod names;
mod plan;
mod polled;
mod queries;
mod replica;
mod rule;
mod save;
mod schedule;
mod send;
mod shared;
mod simple;
mod slice;
mod slot;
mod steer;
mod take;
mod update;

use super::context::Context;
use super::item::parts::{Field, Parts};
use super::thresholds::MOST_COPIES;
use super::tokens::ident;
use crate::code::Tokens;
use crate::ir::Machine;
use crate::lower::machine::Lowered;
use plan::{Plan, Role};

pub fn expand(cx: &Context, machine: &Machine) -> Parts {
    let lowered = Lowered::new(cx.item, machine, MOST_COPIES);
    let plan = Plan::new(cx, &lowered);
    let slot = &plan.slot;
    let slot_field = (Field::new(ident("__slot"), slot.ty()), slot.idle("Ready"));
    let others = [slot.kept_field(), slot.store_field(), plan.sync_field()];
    let follower = cx.if_replicated(|| {
        let (calls, visits) = plan.visits(Role::Follower);
        Tokens::from_iter([calls, visits, plan.enter_alone()])
    });
    let (calls, visits) = plan.visits(Role::Leader);
    let (calls, simple) = match plan.is_simple {
        true => (Tokens::new(), plan.simple_impl(&calls)),
        false => (calls, Tokens::new()),
    };
    Parts {
        fields: [Some(slot_field)]
            .into_iter()
            .chain(others)
            .flatten()
            .collect(),
        types: [slot.declarations(), plan.jump_enum()]
            .into_iter()
            .collect(),
        items: [
            simple,
            slot.impls(plan.slot_tells_current()),
            plan.tree(),
            plan.steering(),
            plan.replica_impls(),
            plan.saving(),
        ]
        .into_iter()
        .collect(),
        dispatch: [
            plan.leaving(),
            plan.entering(),
            plan.choices(),
            plan.on_change(),
            plan.shared_rules(),
            plan.whole_calls(),
            calls,
            visits,
            plan.forced_transitions(),
            follower,
        ]
        .into_iter()
        .collect(),
        methods: plan.methods(),
        views: plan.views(),
        bodies: plan.replicating(plan.bodies()),
        std_bodies: plan.std_bodies(),
    }
}

impl Plan<'_> {
    /// The methods that pass over the active states: the two that calls begin with, and the others.
    fn visits(&self, role: Role) -> (Tokens, Tokens) {
        let ((update, updates), (send, sends)) = (self.updates(role), self.sends(role));
        let schedule = self.schedule(role);
        (code!(#update #send), code!(#updates #sends #schedule))
    }
}
