//! A graph: a set of active states, storage for their values, and a method for each step of each.

mod actions;
mod inspect;
mod lifecycle;
mod passes;
mod pool;
mod save;
mod storage;
mod timekeeping;
mod units;
mod update;
mod visits;
mod wires;

use super::mentions::Mentions;
use super::std_traits::Field;
use super::tokens::ident;
use super::{Context, Parts, traits};
use crate::analysis::Wiring;
use crate::ir::{Block, Graph, NodeId, Target};
use crate::names::plain;
use proc_macro2::{Ident, TokenStream};
use std::collections::{BTreeSet, HashMap};
use storage::Storage;
use units::{Unit, Units};

/// All that is known of a graph before any of its code is written.
struct Plan<'a> {
    cx: &'a Context<'a>,
    wiring: &'a Wiring<'a>,
    storage: &'a Storage<'a>,
    units: Units<'a>,
    /// The states that some wire aborts.
    victims: BTreeSet<NodeId>,
    /// Each state that is aborted on a loop of wires, with the statement that does it.
    deferred: BTreeSet<(NodeId, usize)>,
    /// Whether any abort is deferred or any wire halts, so that there is something to settle.
    settles: bool,
    /// By node: the states that get a last call when it runs out of time.
    owned: Vec<Vec<NodeId>>,
    /// By statement: whether firing it can neither start, end nor change any state.
    is_harmless: Vec<bool>,
    states_by_name: HashMap<String, NodeId>,
    /// The first parameters of each method that takes part in a pass.
    parameters: TokenStream,
}

pub fn expand(cx: &Context, graph: &Graph) -> Parts {
    let wiring = &Wiring::of(cx.item, graph);
    let storage = &Storage::new(cx, wiring);
    let plan = Plan::new(cx, wiring, storage);
    Parts {
        fields: vec![(
            Field::new(ident("__nodes"), storage.ty()),
            storage.new_value(),
        )],
        types: storage.declarations(),
        items: [
            storage.std_traits(),
            plan.units.tables(),
            plan.timekeeping(),
            plan.saving(),
        ]
        .into_iter()
        .collect(),
        dispatch: [
            plan.lifecycles(),
            plan.visits(),
            plan.stateless_nodes(),
            plan.passes(),
        ]
        .into_iter()
        .collect(),
        methods: plan.methods(),
        views: plan.views(),
        bodies: plan.bodies(),
        std_bodies: plan.std_bodies(),
    }
}

impl<'a> Plan<'a> {
    fn new(cx: &'a Context<'a>, wiring: &'a Wiring<'a>, storage: &'a Storage<'a>) -> Self {
        let mut victims = BTreeSet::new();
        let mut deferred = BTreeSet::new();
        let mut halts = false;
        for (index, wire) in wiring.graph.wires.iter().enumerate() {
            for target in &wire.targets {
                halts |= matches!(target, Target::Halt(_));
                if let Target::Abort(victim, _) = *target {
                    victims.insert(victim);
                    deferred.extend(wiring.is_deferred(index, victim).then_some((victim, index)));
                }
            }
        }
        let owned = cx.item.nodes.iter().enumerate().map(|(node, declaration)| {
            let owned = if declaration.is_typed() {
                wiring.owned_by(node)
            } else {
                Vec::new()
            };
            owned
                .into_iter()
                .filter(|&state| storage.pool(state).is_updated())
                .collect()
        });
        let this = &cx.this;
        let context = &cx.context_type;
        let nodes = storage.ty();
        let set = storage.set_type();
        let exit = &cx.exit_type;
        let names = cx
            .states
            .iter()
            .map(|&node| (plain(&cx.node(node).name), node));
        let states_by_name: HashMap<_, _> = names.collect();
        let names_a_state = |block: &Block| {
            Mentions::of(&block.stream())
                .variables()
                .any(|name| states_by_name.contains_key(name))
        };
        Self {
            cx,
            wiring,
            storage,
            units: Units::new(cx, storage),
            victims,
            settles: halts || !deferred.is_empty(),
            deferred,
            owned: owned.collect(),
            is_harmless: wiring.harmless_wires(names_a_state),
            states_by_name,
            parameters: code! {
                &mut #this,
                g: &mut __rt::Pass<'_, #nodes, #set, #exit, __O>,
                ctx: &mut #context,
            },
        }
    }

    /// Declares a method that takes part in a pass.
    fn method(&self, name: &Ident, extra: &TokenStream, body: &TokenStream) -> TokenStream {
        let parameters = &self.parameters;
        code!(#[inline] fn #name<__O: __rt::Observer>(#parameters #extra) { #body })
    }

    /// A statement that calls such a method.
    fn call(&self, name: &Ident, extra: &TokenStream) -> TokenStream {
        let this = &self.cx.this;
        code!(#this.#name(g, ctx, #extra);)
    }

    /// The path of the runtime's function for a step of the unit's states.
    fn step(&self, name: &str, unit: &Unit) -> TokenStream {
        self.cx.step("in_graph", name, unit.members[0])
    }

    fn bodies(&self) -> traits::Bodies {
        let new = self.storage.new_value();
        traits::Bodies {
            may_finish_at_start: true,
            phase: code!(self.__nodes.phase),
            set_paused: code!(self.__nodes.set_paused(paused)),
            rewind: code!(self.__nodes = #new;),
            history: code!(__rt::None),
            walk: self.walk(),
            begin: code!(self.__vars.__begin(&mut self.__nodes, ctx, observer)),
            update: code!(
                self.__vars
                    .__update(&mut self.__nodes, ctx, dt, exact, observer)
            ),
            send: code!(self.__vars.__send(&mut self.__nodes, ctx, input, observer)),
            stop: code!(self.__vars.__stop(&mut self.__nodes, ctx, observer)),
            schedule: self.schedule(),
        }
    }
}
