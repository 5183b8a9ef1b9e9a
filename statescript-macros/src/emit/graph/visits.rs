//! What a full pass of `update`, and a `send`, do with one active state.

use super::Plan;
use super::pool::Pool;
use super::units::Unit;
use super::wires::FIRST_OWN_PORT;
use crate::emit::Context;
use crate::emit::tokens::{ident, number, only_if};
use crate::ir::{Listen, NodeId, NodeKind, Outlet};
use proc_macro2::TokenStream;

impl Plan<'_> {
    pub(super) fn visits(&self) -> TokenStream {
        let mut methods = TokenStream::new();
        for unit in &self.units.all {
            if unit.pool.is_updated() {
                methods.extend([
                    only_if(self.has_update_hook(unit), || self.update_hooks(unit)),
                    self.inline_check(unit),
                    self.visit(unit),
                ]);
            }
            methods.extend(only_if(self.takes_input(unit), || self.receive(unit)));
        }
        methods
    }

    pub(super) fn takes_input(&self, unit: &Unit) -> bool {
        self.cx.item.input.is_some()
            && matches!(
                self.cx.node(unit.members[0]).kind,
                NodeKind::Typed { .. } | NodeKind::Listen(_)
            )
    }

    pub(super) fn is_owner(&self, unit: &Unit) -> bool {
        unit.members
            .iter()
            .any(|&node| !self.owned[node].is_empty())
    }

    fn has_update_hook(&self, unit: &Unit) -> bool {
        let node = self.cx.node(unit.members[0]);
        node.hooks().update.is_some() || matches!(node.kind, NodeKind::Watch(_))
    }

    /// Runs the update hooks on the local `occupant`, and gives the visit.
    pub(super) fn run_update(
        &self,
        unit: &Unit,
        exact: &TokenStream,
        observer: &TokenStream,
    ) -> TokenStream {
        let (this, node) = (&self.cx.this, &unit.node);
        if self.has_update_hook(unit) {
            let (name, state) = (unit.name("update"), unit.argument());
            code!(#this.#name(ctx, #state occupant, dt, #exact, #observer.inside(#node)))
        } else {
            let update = self.step("update_alone", unit);
            code!(#update(occupant, ctx, dt, #exact, #observer.inside(#node)))
        }
    }

    /// The method that puts a state's inline hook among the steps of its update.
    fn update_hooks(&self, unit: &Unit) -> TokenStream {
        let this = &self.cx.this;
        let context = &self.cx.context_type;
        let ty = &unit.pool.ty;
        let (name, state) = (unit.name("update"), unit.parameter());
        let inline = unit.each(|node| match &self.cx.node(node).kind {
            NodeKind::Watch(test) => {
                let test = self.cx.embed().shared(test);
                code!(occupant.value = __rt::Watch(#test);)
            }
            _ => self.within(node).hook(
                self.cx.node(node).hooks().update.as_ref(),
                code!(dt.duration),
            ),
        });
        let (update, end_update) = (self.step("update", unit), self.step("end_update", unit));
        code! {
            #[inline]
            fn #name(
                &mut #this,
                ctx: &mut #context,
                #state
                occupant: &mut __rt::Activation<#ty>,
                dt: __rt::Dt,
                exact: bool,
                observer: impl __rt::Observer,
            ) -> __rt::Visit<#ty> {
                let mut visit = #update(occupant, ctx, dt);
                #inline
                #end_update(occupant, ctx, &mut visit, exact, observer);
                visit
            }
        }
    }

    fn inline_check(&self, unit: &Unit) -> TokenStream {
        let Context {
            this, context_type, ..
        } = self.cx;
        let checks = unit.each(|node| {
            let NodeKind::Inline {
                check: Some(check), ..
            } = &self.cx.node(node).kind
            else {
                return TokenStream::new();
            };
            let check = self.within(node).check(check);
            code!(if visit.needs_check() { visit.exit = #check; })
        });
        let name = unit.name("check");
        let state = unit.parameter();
        let ty = &unit.pool.ty;
        only_if(!checks.is_empty(), || {
            code! {
                #[inline]
                fn #name(
                    &mut #this,
                    ctx: &mut #context_type,
                    #state occupant: &mut __rt::Activation<#ty>,
                    visit: &mut __rt::Visit<#ty>,
                ) {
                    #checks
                }
            }
        })
    }

    /// A state's turn in a full pass, with the last call of the states that it owns.
    fn visit(&self, unit: &Unit) -> TokenStream {
        let Unit { rank, place, .. } = unit;
        let Pool { field, is_lazy, .. } = unit.pool;
        let update = self.run_update(unit, &code!(g.exact), &code!(g.observer));
        let follow_up = self.call_unit(unit, "follow_up", &code!(visit, true));
        let check = self.check(unit);
        let put_off = is_lazy.then(code!(if !g.nodes.countdown.is_stopped() {
            return;
        }));
        let own = code! {
            if let __rt::Some(occupant) = g.nodes.#field.get_mut(#place) {
                let mut visit = #update;
                if !occupant.is_quiet(&visit) || { #check visit.exit.is_some() } { #follow_up }
            }
        };
        let body = if self.is_owner(unit) {
            let owned = unit.select(|node| self.storage.set(self.owned[node].iter().copied()));
            let set = self.storage.set_type();
            let visit_owned =
                |dt: TokenStream| self.call(&ident("__visit_all"), &code!(#dt, &called));
            let last_call = visit_owned(code!(left));
            let rest_of_step = visit_owned(code!(rest));
            let ends_within = self.step("ends_within", unit);
            code! {
                let left = #ends_within(g.nodes.#field.get(#place), ctx, dt);
                let mut called: #set = __rt::Bits::EMPTY;
                if let __rt::Some(left) = left {
                    g.nodes.catch_up(&g.unvisited, g.owed);
                    called = g.unvisited.intersection(&#owned);
                    #last_call
                    if !g.standing.has(#rank) { return; }
                }
                #own
                let rest = left.and_then(|left| g.rest_of_step(#rank, &called, dt, left));
                if let __rt::Some(rest) = rest { #rest_of_step }
            }
        } else {
            own
        };
        self.unit_method(
            unit,
            "visit",
            &code!(dt: __rt::Dt),
            &code!(g.unvisited.remove(#rank); #put_off #body),
        )
    }

    /// Offers the input to a state, and notes in `handled` if it takes it.
    fn receive(&self, unit: &Unit) -> TokenStream {
        let body = match self.cx.types.get(unit.members[0]) {
            Some(ty) => {
                let Unit { place, node, .. } = unit;
                let field = &unit.pool.field;
                let (input, receive) = (ty.input(self.cx), self.step("receive", unit));
                let follow_up = self.call_unit(unit, "follow_up", &code!(visit, true));
                code! {
                    let occupant = g.nodes.#field.get_mut(#place);
                    if let (__rt::Some(input), __rt::Some(occupant)) = (#input, occupant) {
                        let visit = #receive(occupant, ctx, input, g.observer.inside(#node));
                        *handled |= visit.unchecked;
                        if visit.unchecked || !occupant.is_quiet(&visit) { #follow_up }
                    }
                }
            }
            None => unit.each(|node| match &self.cx.node(node).kind {
                NodeKind::Listen(listen) if !self.cx.is_stub => self.listen(node, listen),
                _ => TokenStream::new(),
            }),
        };
        let input = self.cx.input_type();
        self.unit_method(
            unit,
            "receive",
            &code!(input: &#input, handled: &mut bool),
            &body,
        )
    }

    fn listen(&self, node: NodeId, listen: &Listen) -> TokenStream {
        let pattern = &listen.pattern;
        let embed = self.cx.embed().under(Some(listen.pattern.clone()));
        let guard = listen
            .guard
            .as_ref()
            .map(|guard| embed.shared(guard))
            .map(|guard| code!(if #guard));
        let block = listen
            .block
            .as_ref()
            .map(|block| self.block_with_states(&embed, block));
        let take = only_if(!listen.peek, || code!(*handled = true;));
        let is_wired = self
            .wires_from(node)
            .any(|(_, outlet)| matches!(outlet, Outlet::Heard));
        let heard = number(FIRST_OWN_PORT);
        let fire = only_if(is_wired, || {
            self.call_state("fire", node, &code!(#heard, __rt::None))
        });
        let settle = self.settle();
        code!(match input { #pattern #guard => { #block #take #fire #settle } _ => {} })
    }
}
