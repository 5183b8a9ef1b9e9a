//! A machine: one enum for its status and current state, and a `match` on it for each call.

mod dispatch;
mod fingerprint;
mod follower;
mod kept;
mod methods;
mod replica;
mod rule;
mod save;
mod schedule;
mod slot;
mod steer;
mod take;
mod transition;

use super::std_traits::{self, Field};
use super::tokens::{ident, match_some, number, only_if};
use super::{Context, Parts, api, traits};
use crate::analysis::StateRules;
use crate::ir::{Destination, Machine, NodeId, Origin};
use crate::names::plain;
use proc_macro2::{Ident, TokenStream};
use slot::Slot;

/// All that is known of a machine before any of its code is written.
struct Plan<'a> {
    cx: &'a Context<'a>,
    machine: &'a Machine,
    /// By node.
    rules: Vec<StateRules>,
    slot: Slot<'a>,
    /// The first parameters of each dispatch method, and the arguments that pass them on.
    parameters: TokenStream,
    arguments: TokenStream,
}

pub fn expand(cx: &Context, machine: &Machine) -> Parts {
    let rules = StateRules::of(cx.item, machine);
    let slot = Slot::new(
        cx,
        rules
            .iter()
            .map(|rules| rules.clock(cx.item, machine))
            .collect(),
    );
    let this = &cx.this;
    let context = &cx.context_type;
    let slot_type = slot.ty();
    let kept = slot.kept_field();
    let kept_parameter = kept
        .as_ref()
        .map(|(Field { ty, .. }, _)| code!(kept: &mut #ty,));
    let kept_argument = kept.as_ref().map(|_| code!(kept,));
    let sync_parameter = cx.if_replicated(|| code!(sync: &mut __rt::Ledger,));
    let sync_argument = cx.if_replicated(|| code!(sync,));
    let plan = Plan {
        cx,
        machine,
        rules,
        parameters: code! {
            &mut #this,
            slot: &mut #slot_type,
            #kept_parameter #sync_parameter ctx: &mut #context,
            observer: __O,
        },
        arguments: code!(slot, #kept_argument #sync_argument ctx, observer,),
        slot,
    };
    let slot_field = (
        Field::new(ident("__slot"), &slot_type),
        plan.slot.idle("Ready"),
    );
    Parts {
        fields: [slot_field]
            .into_iter()
            .chain(kept)
            .chain(plan.sync_field())
            .collect(),
        types: [plan.slot.declarations(), plan.jump_enum()]
            .into_iter()
            .collect(),
        items: [
            plan.slot.impls(),
            plan.steering(),
            plan.replica_impls(),
            plan.saving(),
        ]
        .into_iter()
        .collect(),
        dispatch: [
            plan.transitions(),
            plan.shared_rules(),
            plan.dispatchers(),
            plan.forced_transitions(),
            plan.schedule(),
            plan.follower_calls(),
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
    /// Declares a dispatch method.
    fn method(
        &self,
        name: &Ident,
        extra: &TokenStream,
        output: &TokenStream,
        body: &TokenStream,
    ) -> TokenStream {
        let parameters = &self.parameters;
        code! {
            #[inline]
            fn #name<__O: __rt::Observer>(#parameters #extra) -> #output { #body }
        }
    }

    /// Calls a dispatch method from another.
    fn call(&self, name: &Ident, extra: &TokenStream) -> TokenStream {
        let (this, arguments) = (&self.cx.this, &self.arguments);
        code!(#this.#name(#arguments #extra))
    }

    /// Runs a step of the typed state `node`, on the locals `value` and `ctx`.
    fn step(&self, name: &str, node: NodeId, extra: &TokenStream) -> TokenStream {
        let step = self.cx.step("in_machine", name, node);
        code!(#step(value, ctx, #extra))
    }

    /// Calls a dispatch method from a method of the machine.
    fn call_from_item(&self, name: &str, extra: &TokenStream) -> TokenStream {
        let name = ident(name);
        let kept = only_if(self.slot.keeps(), || code!(&mut self.__kept,));
        let sync = self.cx.if_replicated(|| code!(&mut self.__sync,));
        code!(self.__vars.#name(&mut self.__slot, #kept #sync ctx, observer, #extra))
    }

    /// The states that have a value, with the pattern that binds it whether running or paused.
    fn valued_states(&self) -> impl Iterator<Item = (NodeId, TokenStream)> {
        let states = self
            .cx
            .states
            .iter()
            .copied()
            .filter(|&node| self.cx.node(node).has_value());
        states.map(|node| (node, self.slot.either(node, &code!(value,))))
    }

    fn views(&self) -> api::Views {
        let accessors = self.valued_states().map(|(node, pattern)| {
            let shared = self.slot.value(node, &code!(&));
            let mutable = self.slot.value(node, &code!(&mut));
            let shared = if self.cx.node(node).is_typed() {
                code!(__rt::State::__view(#shared, 0))
            } else {
                shared
            };
            (
                node,
                code!(match &self.0.__slot { #pattern => __rt::Some(#shared), _ => __rt::None }),
                code! {
                    match &mut self.0.__slot { #pattern => __rt::Some(#mutable), _ => __rt::None }
                },
            )
        });
        api::Views {
            accessors: accessors.collect(),
            ..Default::default()
        }
    }

    fn bodies(&self) -> traits::Bodies {
        let ready = self.slot.idle("Ready");
        let forget = self
            .slot
            .kept_field()
            .map(|(_, empty)| code!(self.__kept = #empty;));
        traits::Bodies {
            may_finish_at_start: self.may_finish_at_start(),
            phase: code!(self.__slot.phase()),
            set_paused: code!(self.__slot.set_paused(paused)),
            rewind: code!(self.__slot = #ready; #forget),
            history: code!(self.__slot.current().map(|state| state as u16)),
            walk: self.walk(),
            begin: self.call_from_item("__begin", &code!(history)),
            update: self.call_from_item("__update", &code!(dt, exact)),
            send: self.call_from_item("__send", &code!(input)),
            stop: self.call_from_item("__stop", &code!()),
            schedule: code!(self.__vars.__schedule(&self.__slot, ctx, schedule)),
        }
    }

    /// Whether a `start` rule leads to `halt`, perhaps through choices.
    fn may_finish_at_start(&self) -> bool {
        let all = &self.machine.rules;
        let mut rules: Vec<usize> = (0..all.len())
            .filter(|&rule| matches!(all[rule].from, Origin::Start))
            .collect();
        let mut seen = vec![false; self.rules.len()];
        while let Some(rule) = rules.pop() {
            match &all[rule].to {
                Some(Destination::Halt(_)) => return true,
                Some(Destination::Node(entry))
                    if !self.cx.node(entry.node).is_state() && !seen[entry.node] =>
                {
                    seen[entry.node] = true;
                    rules.extend(&self.rules[entry.node].polled);
                }
                _ => {}
            }
        }
        false
    }

    fn is_timed(&self) -> bool {
        self.cx.item.header.options.timed.is_some()
    }

    /// In a method of the machine, its time in state as an `Option`.
    fn time_if_timed(&self) -> TokenStream {
        if self.is_timed() {
            code!(__rt::Some(self.__slot.time()))
        } else {
            code!(__rt::None)
        }
    }

    fn walk(&self) -> TokenStream {
        let time = self.time_if_timed();
        let arms = self.cx.states.iter().filter_map(|&node| {
            let is_typed = self.cx.node(node).is_typed();
            let index = number(node);
            let bans = self.cx.report_bans(node);
            (is_typed || !bans.is_empty()).then(|| {
                let inside = only_if(is_typed, || code!(walker.inside(#index, &value.value);));
                let pattern = self.slot.either(node, &only_if(is_typed, || code!(value,)));
                code!(#pattern => { #bans #inside })
            })
        });
        let own = match_some(code!(&self.__slot), arms);
        code! {
            if let __rt::Some(state) = self.__slot.current() {
                walker.state(state.__node(), state.__tag());
                walker.current(state.__tag(), #time);
            }
            #own
        }
    }

    fn std_bodies(&self) -> std_traits::Bodies {
        let values = self.valued_states().map(|(node, pattern)| {
            let name = plain(&self.cx.node(node).name);
            let value = self.slot.value(node, &code!(&));
            code!(#pattern => { fields.field(#name, #value); })
        });
        let values = match_some(code!(&self.__slot), values);
        let time = only_if(
            self.is_timed(),
            || code!(fields.field("time_in_state", &self.__slot.time());),
        );
        std_traits::Bodies {
            debug: code!(fields.field("state", &self.state()); #time #values),
            comparison: None,
        }
    }
}
