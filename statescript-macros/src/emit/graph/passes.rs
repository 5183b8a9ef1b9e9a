//! A graph's impl of `Wiring`: how it starts and ends, and the turns of its states in an update.

use super::groups::Group;
use super::plan::Plan;
use super::storage::{Borrow, Store};
use crate::code::Tokens;
use crate::emit::context::Context;
use crate::emit::thresholds::VISITED_IN_TURN;
use crate::emit::tokens::{ident, number, only_if};
use crate::ir::{NodeId, Outlet};
use crate::lower::graph::Pace;

impl Plan<'_> {
    pub(super) fn wiring_impl(&self) -> Tokens {
        let Context {
            this,
            context_type,
            exit_type,
            ..
        } = self.cx;
        let (nodes, set) = (self.storage.ty(), self.storage.set_type());
        let header = self
            .cx
            .impl_for_vars(&code!(__rt::Wiring<#nodes, #context_type>));
        let method = |name: &str, rest: Tokens, body: Tokens| {
            self.method(&ident(name), &rest, &code!(), &body)
        };
        let search = |name: &str, tests: Vec<Tokens>| {
            let body = code!(#(#tests)* false);
            only_if(!tests.is_empty(), || {
                self.method(&ident(name), &code!(), &code!(-> bool), &body)
            })
        };
        // A hook that panicked may have cut a disable short, and left states that `start` no longer
        // reaches.
        let sweep = self.groups.dispatch(|group| {
            let address = group.address();
            code!(pass.disable(#this, ctx, #address);)
        });
        let end = self.steps(&self.program.end);
        let end = code!(#end while let __rt::Some(rank) = pass.first_active() { #sweep });
        let visits = self.visits();
        let aborts = self.program.deferred_victims.iter().map(|&victim| {
            let (rank, address) = (
                number(self.storage.rank(victim)),
                self.groups.address(victim),
            );
            code!(if pass.take_abort(#rank) { pass.abort(#this, ctx, #address); return true; })
        });
        let halted = self.program.lent.iter().map(|&state| {
            let address = self.groups.address(state);
            code!(if pass.finish_if_halted(#this, ctx, #address) { return true; })
        });
        let methods = [
            method("__start", code!(), self.steps(&self.program.start)),
            method("__end", code!(), end),
            search("__abort_next", aborts.collect()),
            search("__finish_halted", halted.collect()),
        ];
        let complete = (self.cx).exit_value(&self.cx.embed(), self.wiring.graph.complete.as_ref());
        let quiet_visits = self.quiet_visits();
        // A last call comes from another unit of code than an update does, and each would get a copy.
        let inline = match self.program.last_calls.iter().all(Vec::is_empty) {
            true => code!(#[inline]),
            false => code!(#[inline(never)]),
        };
        code! {
            #header {
                #(#methods)*
                #inline
                fn __visit<__O: __rt::Observer>(
                    &mut #this, pass: &mut __rt::Pass<'_, #nodes, __O>, ctx: &mut #context_type,
                    dt: __rt::Dt, among: &#set,
                ) { #visits }

                #[inline]
                fn __visit_quietly<const __ALL: bool, __O: __rt::Observer>(
                    &mut #this, nodes: &mut #nodes, ctx: &mut #context_type,
                    update: &mut __rt::QuietUpdate<__O>,
                ) -> __rt::Option<__rt::Stop<#exit_type>> { #quiet_visits __rt::None }

                #[inline]
                fn __complete(&mut #this, ctx: &mut #context_type) -> #exit_type { #complete }
            }
        }
    }

    /// The turns of a full pass, in which few states are usually left to visit.
    fn visits(&self) -> Tokens {
        let this = &self.cx.this;
        let visit = |group: &Group| {
            let address = group.address();
            only_if(
                group.store.layout.pace != Pace::Never,
                || code!(pass.visit(#this, ctx, #address, dt);),
            )
        };
        let is_visited = |node: &NodeId| Pace::of(self.cx.node(*node)) != Pace::Never;
        let visited: Vec<_> = self.cx.states.iter().copied().filter(is_visited).collect();
        if visited.len() <= VISITED_IN_TURN || !self.groups.are_tested_in_turn() {
            return self.groups.for_each_unvisited(visit);
        }
        let (visited, visits) = (
            self.storage.set(visited),
            self.groups.look_up_unvisited(visit),
        );
        code!(let among = &(*among & #visited); #visits)
    }

    fn quiet_visits(&self) -> Tokens {
        let this = &self.cx.this;
        let is_visited =
            |store: &Store| store.is_polled().map(|is_polled| code!(__ALL | #is_polled));
        let visit = |group: &Group| {
            let (address, loud) = (group.address(), self.loud_ports(group));
            only_if(group.store.layout.pace != Pace::Never, || {
                code! {
                    if let stop @ __rt::Some(_) =
                        __rt::visit_quietly(#this, nodes, ctx, #address, #loud, update)
                    {
                        return stop;
                    }
                }
            })
        };
        if !self.groups.are_tested_in_turn() {
            return self
                .groups
                .for_each_of(&code!(nodes.active), is_visited, visit);
        }
        let may_be_active = |group @ Group { store, rank, .. }: &Group| {
            let (nodes, is_lazy) = (Borrow::shared(code!(nodes)), store.is_lazy().into_iter());
            let is_active = match store.layout.members.len() == 1 && store.capacity.is_none() {
                true => group.call("is_only_active", &nodes, &code!(&nodes.active, #rank)),
                false => code!(__rt::Bits::has(&nodes.active, #rank)),
            };
            code!(#((__ALL || !#is_lazy) &&)* #is_active)
        };
        self.groups.in_turn(may_be_active, visit)
    }

    /// The state's own ports whose wires do more than run actions, if some port's wires do no more.
    fn loud_ports(&self, group: &Group) -> Tokens {
        let &[node] = group.members else {
            return code!(__rt::None);
        };
        let outputs = self.program.outputs[node].iter();
        let own = outputs.filter(|output| matches!(output.outlet, Outlet::Own(_)));
        let (harmless, loud): (Vec<_>, Vec<_>) = own.partition(|output| output.is_harmless);
        let loud = loud
            .iter()
            .filter_map(|output| self.own_port(node, output.outlet));
        match harmless.is_empty() {
            true => code!(__rt::None),
            false => code!(__rt::Some(&[#(#loud),*])),
        }
    }
}
