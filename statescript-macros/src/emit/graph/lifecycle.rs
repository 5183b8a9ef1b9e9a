//! The life of a state in a graph: activate, deliver, check, abort, deactivate and disable.

use super::Plan;
use super::pool::Pool;
use super::units::Unit;
use crate::emit::embed::Embed;
use crate::emit::fields;
use crate::emit::tokens::{ident, only_if};
use crate::ir::{NodeId, NodeKind, Outlet};
use proc_macro2::TokenStream;

impl Plan<'_> {
    pub(super) fn lifecycles(&self) -> TokenStream {
        let mut methods = TokenStream::new();
        for unit in &self.units.all {
            let fire = unit.each(|node| self.fire_own_port(node));
            let disable = unit.each(|node| self.disable_own_port(node));
            let ty = &unit.pool.ty;
            let fire_parameters =
                code!(port: u16, mut exit: __rt::Option<<#ty as __rt::State>::Exit>);
            methods.extend([
                self.activate(unit),
                self.follow_up(unit, !fire.is_empty(), !disable.is_empty()),
                self.endings(unit, !disable.is_empty()),
                only_if(!fire.is_empty(), || {
                    self.unit_method(unit, "fire", &fire_parameters, &fire)
                }),
                only_if(!disable.is_empty(), || {
                    self.unit_method(unit, "disable_port", &code!(port: u16), &disable)
                }),
                only_if(
                    unit.members.iter().any(|node| self.victims.contains(node)),
                    || self.abort(unit),
                ),
            ]);
        }
        methods
    }

    pub(super) fn unit_method(
        &self,
        unit: &Unit,
        role: &str,
        extra: &TokenStream,
        body: &TokenStream,
    ) -> TokenStream {
        let state = unit.parameter();
        self.method(&unit.name(role), &code!(#state #extra), body)
    }

    /// Calls a method of the unit, for the state at hand.
    pub(super) fn call_unit(&self, unit: &Unit, role: &str, extra: &TokenStream) -> TokenStream {
        let state = unit.argument();
        self.call(&unit.name(role), &code!(#state #extra))
    }

    /// The names that a state's inline hooks see, given the local `occupant`.
    pub(super) fn within(&self, node: NodeId) -> Embed<'_> {
        let declaration = self.cx.node(node);
        let value = if declaration.is_typed() {
            code!(&mut occupant.value)
        } else {
            code!(&mut occupant.value.0)
        };
        self.cx
            .embed()
            .state(&declaration.name, declaration.has_value().then_some(value))
    }

    fn build(&self, node: NodeId) -> TokenStream {
        let value = fields::build_value(self.cx, node);
        match &self.cx.node(node).kind {
            NodeKind::Watch(test) => {
                let test = self.cx.embed().shared(test);
                code!(__rt::Watch(#test))
            }
            NodeKind::Inline { .. } if value.is_some() => code!(__rt::Fields::new(#value)),
            _ => value.unwrap_or(code!(__rt::Blank::BLANK)),
        }
    }

    fn activate(&self, unit: &Unit) -> TokenStream {
        let Unit {
            rank, place, node, ..
        } = unit;
        let Pool { field, ty, .. } = unit.pool;
        let build = unit.select(|node| self.build(node));
        let catch_up = Self::catch_up_for(unit.pool);
        let hook = unit.each(|node| {
            self.within(node)
                .hook(self.cx.node(node).hooks().enter.as_ref(), code!(()))
        });
        let ports = unit.each(|node| {
            let on_activate = self.fire_port(node, |outlet| matches!(outlet, Outlet::OnActivate));
            let subgraph = self.fire_port(node, |outlet| matches!(outlet, Outlet::Subgraph));
            code!(#on_activate #subgraph)
        });
        let follow_up = self.call_unit(unit, "follow_up", &code!(visit, false));
        let enter = self.step("enter", unit);
        let body = code! {
            let value: #ty = #build;
            #catch_up
            g.nodes.active.insert(#rank);
            g.observer.enter(#node);
            let occupant = g.nodes.#field.fill(#place, value);
            #hook
            let visit = #enter(occupant, ctx, g.observer.inside(#node));
            #ports
            #follow_up
        };
        self.unit_method(
            unit,
            "activate",
            &fields::parameter(self.cx, unit.members[0]),
            &body,
        )
    }

    /// Runs the check on the locals `occupant` and `visit`.
    pub(super) fn check(&self, unit: &Unit) -> TokenStream {
        let this = &self.cx.this;
        let state = unit.argument();
        let name = unit.name("check");
        match self.cx.node(unit.members[0]).kind {
            NodeKind::Inline { check: Some(_), .. } => {
                code!(#this.#name(ctx, #state occupant, &mut visit);)
            }
            NodeKind::Typed { .. } => {
                let check = self.step("check", unit);
                code!(#check(occupant, ctx, &mut visit);)
            }
            _ => TokenStream::new(),
        }
    }

    /// Delivers what a visit asked for, and checks the state. In an update or a `send` it `settles`
    /// after each step, and then the state may be gone.
    fn follow_up(&self, unit: &Unit, has_wires: bool, has_disables: bool) -> TokenStream {
        let Unit {
            rank, place, state, ..
        } = unit;
        let Pool { field, ty, .. } = unit.pool;
        let fire = |arguments: TokenStream| {
            only_if(has_wires, || self.call_unit(unit, "fire", &arguments))
        };
        let fire_port = fire(code!(port, __rt::None));
        let fire_exit = fire(code!(__rt::exit_port(&exit), __rt::Some(exit)));
        let disable = only_if(has_disables, || {
            self.call_unit(unit, "disable_port", &code!(port))
        });
        let settle = |then: TokenStream| {
            let settle = self.call(&ident("__settle"), &code!());
            only_if(
                self.settles,
                || code!(if settles && g.is_unsettled() { #settle #then }),
            )
        };
        let settle_step = settle(code!(if !g.standing.has(#rank) { return; }));
        let settle_finish = settle(code!());
        let unheard = only_if(!has_wires, || code!(visit.drop_events();));
        let is_victim = self
            .deferred
            .iter()
            .any(|(victim, _)| unit.members.contains(victim));
        let unless_doomed = only_if(
            is_victim,
            || code!(if g.waiting_aborts.has(#state) { return; }),
        );
        let check = self.check(unit);
        let finish = only_if(!check.is_empty(), || {
            let deactivate = self.call_unit(unit, "deactivate", &code!(__rt::Reason::Finished));
            code! {
                #unless_doomed
                if let __rt::Some(occupant) = g.nodes.#field.get_mut(#place) { #check }
                if let __rt::Some(exit) = visit.exit { #deactivate #fire_exit #settle_finish }
            }
        });
        let deliver = only_if(
            matches!(
                self.cx.node(unit.members[0]).kind,
                NodeKind::Typed { .. } | NodeKind::Watch(_)
            ),
            || {
                code! {
                    #unheard
                    while let __rt::Some(step) = g.nodes.#field.next_delivery(#place, &mut visit) {
                        match step {
                            __rt::Delivery::Fire(port) => { #fire_port }
                            __rt::Delivery::Disable(port) => { #disable }
                        }
                        #settle_step
                    }
                }
            },
        );
        self.unit_method(
            unit,
            "follow_up",
            &code!(mut visit: __rt::Visit<#ty>, settles: bool),
            &code!(#deliver #finish),
        )
    }

    fn abort(&self, unit: &Unit) -> TokenStream {
        let on_abort =
            unit.each(|node| self.fire_port(node, |outlet| matches!(outlet, Outlet::OnAbort)));
        let rank = &unit.rank;
        let deactivate = self.call_unit(unit, "deactivate", &code!(__rt::Reason::Aborted));
        self.unit_method(
            unit,
            "abort",
            &code!(),
            &code!(if g.nodes.active.has(#rank) { #on_abort #deactivate }),
        )
    }

    /// Disables `all` of the state's outputs in port order, or only its subgraph ports.
    fn disable_outputs(&self, unit: &Unit, has_own_disables: bool) -> TokenStream {
        let common = unit.each(|node| {
            let signals: [fn(&Outlet) -> bool; 3] = [
                |outlet| matches!(outlet, Outlet::OnActivate),
                |outlet| matches!(outlet, Outlet::OnDeactivate(_)),
                |outlet| matches!(outlet, Outlet::OnAbort),
            ];
            let signals: TokenStream = signals
                .into_iter()
                .map(|is_port| self.disable_port(node, is_port))
                .collect();
            let signals = only_if(!signals.is_empty(), || code!(if all { #signals }));
            let subgraph = self.disable_port(node, |outlet| matches!(outlet, Outlet::Subgraph));
            code!(#signals #subgraph)
        });
        let own = only_if(has_own_disables, || {
            let ty = &unit.pool.ty;
            let disable = self.call_unit(unit, "disable_port", &code!(port));
            code!(for port in __rt::ports_to_disable::<#ty>(all) { #disable })
        });
        code!(#common #own)
    }

    /// `deactivate`, `disable`, and the method by which both disable the state's outputs.
    fn endings(&self, unit: &Unit, has_own_disables: bool) -> TokenStream {
        let Unit {
            rank,
            place,
            node,
            state,
            ..
        } = unit;
        let field = &unit.pool.field;
        let outputs = self.disable_outputs(unit, has_own_disables);
        let pass_on = |all: TokenStream| {
            only_if(!outputs.is_empty(), || {
                self.call_unit(unit, "disable_outputs", &all)
            })
        };
        let hook = unit.each(|node| {
            self.within(node)
                .hook(self.cx.node(node).hooks().exit.as_ref(), code!(reason))
        });
        let catch_up = only_if(!hook.is_empty(), || Self::catch_up_for(unit.pool));
        let forget_abort = only_if(
            !self.deferred.is_empty(),
            || code!(g.waiting_aborts.remove(#state);),
        );
        let on_deactivate = unit
            .each(|node| self.fire_port(node, |outlet| matches!(outlet, Outlet::OnDeactivate(_))));
        let disable_outputs = pass_on(code!(reason == __rt::Reason::Disabled));
        let exit = self.step("exit", unit);
        // The value leaves its place first, since a state that this starts may share it.
        let deactivate = code! {
            #catch_up
            g.nodes.active.remove(#rank);
            g.deactivated(#rank);
            #forget_abort
            let __rt::Some(mut occupant) = g.nodes.#field.vacate(#place) else { return };
            #on_deactivate
            #disable_outputs
            #exit(&mut occupant, ctx, reason, g.observer.inside(#node));
            #hook
            g.observer.exit(#node, reason);
        };
        let end = self.call_unit(unit, "deactivate", &code!(__rt::Reason::Disabled));
        let pass_through = pass_on(code!(true));
        let methods = [
            self.unit_method(
                unit,
                "deactivate",
                &code!(reason: __rt::Reason),
                &deactivate,
            ),
            self.unit_method(
                unit,
                "disable",
                &code!(),
                &code!(if g.nodes.active.has(#rank) { #end } else { #pass_through }),
            ),
            only_if(!outputs.is_empty(), || {
                self.unit_method(unit, "disable_outputs", &code!(all: bool), &outputs)
            }),
        ];
        methods.into_iter().collect()
    }
}
