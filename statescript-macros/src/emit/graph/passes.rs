//! `start`, `send` and `stop`: each a pass over the graph, and how a pass ends.

use super::Plan;
use crate::emit::Context;
use crate::emit::tokens::{ident, match_some, number, only_if};
use proc_macro2::TokenStream;
use std::collections::BTreeSet;

impl Plan<'_> {
    pub(super) fn passes(&self) -> TokenStream {
        let visit_all = self.units.for_each_unvisited(&code!(among), |unit| {
            only_if(unit.pool.is_updated(), || {
                self.call_unit(unit, "visit", &code!(dt))
            })
        });
        let set = self.storage.set_type();
        let methods = [
            self.begin(),
            self.update(),
            self.method(
                &ident("__visit_all"),
                &code!(dt: __rt::Dt, among: &#set),
                &visit_all,
            ),
            self.send(),
            self.stop(),
            self.settling(),
            self.conclude(),
        ];
        methods.into_iter().collect()
    }

    /// Declares a method that a call on the graph begins with.
    pub(super) fn entry_point(
        &self,
        name: &str,
        extra: &TokenStream,
        output: &TokenStream,
        body: &TokenStream,
    ) -> TokenStream {
        let Context {
            this, context_type, ..
        } = self.cx;
        let (name, nodes) = (ident(name), self.storage.ty());
        code! {
            fn #name<__O: __rt::Observer>(
                &mut #this,
                nodes: &mut #nodes,
                ctx: &mut #context_type,
                #extra observer: __O,
            ) -> #output {
                #body
            }
        }
    }

    fn begin(&self) -> TokenStream {
        let this = &self.cx.this;
        let start = self
            .wiring
            .from_start
            .iter()
            .map(|&wire| self.fire(wire, None));
        let settle = self.settle();
        let body = code! {
            nodes.phase = __rt::Phase::Running;
            let g = &mut __rt::Pass::new(__rt::Bits::EMPTY, nodes, false, observer);
            #(#start)*
            #settle
            #this.__conclude(g, ctx, __rt::Step::Ran)
        };
        let method = self.entry_point("__begin", &code!(), &self.cx.step_type(), &body);
        // A loop that restarts and updates many graphs stays tighter without this in it.
        code!(#[cold] #[inline(never)] #method)
    }

    fn send(&self) -> TokenStream {
        let Some(input) = self.cx.input_type() else {
            return TokenStream::new();
        };
        let receivers = self.units.all.iter().filter(|unit| self.takes_input(unit));
        let among = self
            .storage
            .set(receivers.flat_map(|unit| unit.members.iter().copied()));
        let offers = self.units.for_each_unvisited(&code!(&#among), |unit| {
            only_if(self.takes_input(unit), || {
                self.call_unit(unit, "receive", &code!(input, &mut handled))
            })
        });
        let this = &self.cx.this;
        let body = code! {
            if nodes.phase != __rt::Phase::Running { return __rt::Step::Ignored; }
            let g = &mut __rt::Pass::new(nodes.active, nodes, false, observer);
            let mut handled = false;
            #offers
            #this.__conclude(g, ctx, if handled { __rt::Step::Ran } else { __rt::Step::Unhandled })
        };
        let method = self.entry_point(
            "__send",
            &code!(input: &#input,),
            &self.cx.step_type(),
            &body,
        );
        code!(#[inline] #method)
    }

    fn stop(&self) -> TokenStream {
        let end = self.call(&ident("__end"), &code!());
        let sweep = self
            .units
            .dispatch(|unit| self.call_unit(unit, "disable", &code!()));
        // A hook that panicked may have cut a disable short, and left states that `start` no longer
        // reaches.
        let body = code! {
            if !__rt::Bits::is_empty(&nodes.active) {
                let g = &mut __rt::Pass::new(__rt::Bits::EMPTY, nodes, false, observer);
                #end
                while let __rt::Some(rank) = g.nodes.active.first_among(&g.nodes.active) { #sweep }
            }
            if nodes.phase != __rt::Phase::Ready { nodes.halt(__rt::Phase::Halted); }
        };
        let disable = self
            .wiring
            .from_start
            .iter()
            .map(|&wire| self.disable(wire));
        let stop = self.entry_point("__stop", &code!(), &code!(()), &body);
        let end = self.method(
            &ident("__end"),
            &code!(),
            &code!(g.stopping = true; #(#disable)*),
        );
        code!(#[inline] #stop #end)
    }

    /// A statement that carries out the deferred aborts and halts.
    pub(super) fn settle(&self) -> TokenStream {
        let settle = self.call(&ident("__settle"), &code!());
        only_if(self.settles, || code!(if g.is_unsettled() { #settle }))
    }

    fn settling(&self) -> TokenStream {
        let victims: BTreeSet<_> = self.deferred.iter().map(|&(victim, _)| victim).collect();
        let aborts = victims.into_iter().map(|victim| {
            let state = number(self.cx.state_index(victim));
            let abort = self.call_state("abort", victim, &code!());
            code!(#state => { #abort })
        });
        let aborts = match_some(code!(state), aborts);
        let end = self.call(&ident("__end"), &code!());
        let body = code! {
            while let __rt::Some(state) = g.waiting_aborts.pop() { #aborts }
            if g.waiting_halt.is_some() { #end }
        };
        only_if(self.settles, || {
            self.method(&ident("__settle"), &code!(), &body)
        })
    }

    /// Ends a pass. With no state active, the graph has finished.
    fn conclude(&self) -> TokenStream {
        let parameters = &self.parameters;
        let step = self.cx.step_type();
        let finished = ident(self.cx.finished_phase());
        let exit = &self.cx.exit_type;
        let complete = self
            .cx
            .exit_value(&self.cx.embed(), self.wiring.graph.complete.as_ref());
        code! {
            #[inline]
            fn __conclude<__O: __rt::Observer>(#parameters step: #step) -> #step {
                if !__rt::Bits::is_empty(&g.nodes.active) {
                    g.nodes.set_countdown();
                    return step;
                }
                g.nodes.halt(__rt::Phase::#finished);
                let exit: #exit = match g.waiting_halt.take() {
                    __rt::Some(exit) => exit,
                    __rt::None => #complete,
                };
                __rt::Step::Finished(exit)
            }
        }
    }
}
