//! `update`, in three speeds.
//!
//! While the countdown runs, only the polled states are visited. When it runs out, the lazy ones
//! are too. Neither pass keeps any books, so each hands over to a full pass at the first state that
//! would start or end anything.
//!
//! The cold methods take a `Dt` in its two parts. A whole one would be passed in memory, which the
//! quick path would then have to write.

use super::Plan;
use super::pool::{Fact, Pool};
use super::units::Unit;
use crate::emit::Context;
use crate::emit::tokens::only_if;
use crate::ir::Outlet;
use proc_macro2::TokenStream;

impl Plan<'_> {
    pub(super) fn update(&self) -> TokenStream {
        let (this, step) = (&self.cx.this, self.cx.step_type());
        let countdown = self.storage.countdown_name();
        let unless_running = code! {
            if nodes.phase != __rt::Phase::Running { return __rt::Step::Ignored; }
        };
        let own = self
            .cx
            .embed()
            .hook(self.cx.item.update.as_ref(), code!(dt));
        let own = only_if(
            self.cx.item.update.is_some(),
            || code!(#unless_running #own),
        );
        let polled = self.storage.pools.iter().map(|pool| &pool.is_polled);
        let visit_polled =
            self.direct_visits(|pool| &pool.is_polled, |unit| self.direct_visit(unit));
        let may_be_lazy = self
            .storage
            .pools
            .iter()
            .any(|pool| pool.is_lazy.may_hold());
        let count_down = only_if(may_be_lazy, || {
            code! {
                else if !nodes.countdown.passes(dt) {
                    return #this.__update_due(nodes, ctx, dt.duration, dt.nanos, exact, observer);
                }
            }
        });
        let body = code! {
            #own
            let dt = __rt::Dt::of(dt);
            if !#countdown::IS_USED { #unless_running } #count_down
            if const { false #(|| #polled)* } { #visit_polled }
            __rt::Step::Ran
        };
        let parameters = code!(dt: __rt::Duration, exact: bool,);
        let quiet = self.entry_point("__update", &parameters, &step, &body);
        let due = only_if(may_be_lazy, || self.update_when_due(&unless_running));
        let updated = self.units.all.iter().filter(|unit| unit.pool.is_updated());
        let take_overs = updated.map(|unit| self.take_over(unit));
        code!(#[inline] #quiet #due #(#take_overs)*)
    }

    fn update_when_due(&self, unless_running: &TokenStream) -> TokenStream {
        let visit_all = self.direct_visits(
            |pool| Fact::known(pool.is_updated()),
            |unit| {
                let visit = self.direct_visit(unit);
                let note_due = Self::note_due(unit, &code!(nodes));
                code!(#visit #note_due)
            },
        );
        let body = code! {
            #unless_running
            let dt = __rt::Dt { duration, nanos };
            nodes.catch_up_all();
            let mut due = u64::MAX;
            #visit_all
            nodes.countdown.set(due);
            __rt::Step::Ran
        };
        let parameters = code!(duration: __rt::Duration, nanos: u64, exact: bool,);
        let method = self.entry_point("__update_due", &parameters, &self.cx.step_type(), &body);
        code!(#[cold] #[inline(never)] #method)
    }

    /// Runs `visit` for each active state of the pools that are `chosen`.
    fn direct_visits(
        &self,
        chosen: impl Fn(&Pool) -> &Fact,
        visit: impl Fn(&Unit) -> TokenStream,
    ) -> TokenStream {
        // A spot with a tag, and one state to hold, says by itself whether that is active.
        let knows_itself = |Unit { pool, .. }: &Unit| {
            let ty = &pool.ty;
            (pool.members.len() == 1)
                .then(|| code!(<<#ty as __rt::State>::Room as __rt::Room<#ty>>::IS_TAGGED))
        };
        self.units
            .for_each_with_shortcut(&code!(nodes.active), chosen, knows_itself, visit)
    }

    fn direct_visit(&self, unit: &Unit) -> TokenStream {
        let this = &self.cx.this;
        let place = &unit.place;
        let field = &unit.pool.field;
        let (take_over, state) = (unit.name("take_over"), unit.argument());
        let update = self.run_update(unit, &code!(exact), &code!(observer));
        let hand_over = |visit: TokenStream| {
            let update = code!(dt.duration, dt.nanos, exact, observer);
            code!(return #this.#take_over(nodes, ctx, #state #update, #visit);)
        };
        let before_visit = hand_over(code!(__rt::None));
        let after_visit = hand_over(code!(__rt::Some(visit)));
        let last_call = only_if(self.is_owner(unit), || {
            let ends_within = self.step("ends_within", unit);
            code!(if #ends_within(nodes.#field.get(#place), ctx, dt).is_some() { #before_visit })
        });
        let deliver = match self.is_harmless_port(unit) {
            Some(is_harmless) => {
                let fire = self.call_unit(unit, "fire", &code!(port, __rt::None));
                code! {
                    if !occupant.only_fires(&visit, |port| #is_harmless) { #after_visit }
                    let g = &mut __rt::Pass::new(__rt::Bits::EMPTY, &mut *nodes, exact, observer);
                    while let __rt::Some(port) = visit.next_event() { #fire }
                }
            }
            None => after_visit.clone(),
        };
        let check = self.check(unit);
        let check = only_if(!check.is_empty(), || {
            code! {
                if let __rt::Some(occupant) = nodes.#field.get_mut(#place) { #check }
                if visit.exit.is_some() { #after_visit }
            }
        });
        code! {
            #last_call
            if let __rt::Some(occupant) = nodes.#field.get_mut(#place) {
                let mut visit = #update;
                if !occupant.is_quiet(&visit) { #deliver }
                #check
            }
        }
    }

    /// Whether the wires of the local `port` lead only to actions and conditions, if any port's do.
    fn is_harmless_port(&self, unit: &Unit) -> Option<TokenStream> {
        let [node] = unit.members[..] else {
            return None;
        };
        let ports = self
            .wires_from(node)
            .filter_map(|(wire, outlet)| match outlet {
                Outlet::Own(port) => {
                    Some((self.is_harmless[wire], self.cx.types.port(node, port)?))
                }
                _ => None,
            });
        let (harmless, others): (Vec<_>, Vec<_>) = ports.partition(|(is_harmless, _)| *is_harmless);
        let others = others.iter().map(|(_, port)| port);
        (!harmless.is_empty()).then(|| code!(true #(&& port != #others)*))
    }

    /// Goes on as a full pass, from a state that has had its `visit` or is yet to.
    fn take_over(&self, unit: &Unit) -> TokenStream {
        let Context {
            this, context_type, ..
        } = self.cx;
        let (name, state) = (unit.name("take_over"), unit.parameter());
        let (rank, ty) = (&unit.rank, &unit.pool.ty);
        let (nodes, step) = (self.storage.ty(), self.cx.step_type());
        let all = self.storage.set(self.storage.order.iter().copied());
        let follow_up = self.call_unit(unit, "follow_up", &code!(visit, true));
        let visit = only_if(self.is_owner(unit), || {
            self.call_unit(unit, "visit", &code!(dt))
        });
        code! {
            #[cold]
            #[inline(never)]
            fn #name<__O: __rt::Observer>(
                &mut #this,
                nodes: &mut #nodes,
                ctx: &mut #context_type,
                #state
                duration: __rt::Duration,
                nanos: u64,
                exact: bool,
                observer: __O,
                visit: __rt::Option<__rt::Visit<#ty>>,
            ) -> #step {
                let dt = __rt::Dt { duration, nanos };
                let g = &mut __rt::Pass::new(nodes.active, nodes, exact, observer);
                g.take_over(#rank, dt);
                match visit {
                    __rt::Some(visit) => { #follow_up }
                    __rt::None => { #visit }
                }
                if !__rt::Bits::is_empty(&g.unvisited) { #this.__visit_all(g, ctx, dt, &#all); }
                #this.__conclude(g, ctx, __rt::Step::Ran)
            }
        }
    }
}
