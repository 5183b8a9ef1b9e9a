//! The calls on a graph, as far as they depend on which states it has.

use super::plan::Plan;
use super::steps::FIRST_OWN_PORT;
use super::storage::Store;
use crate::code::{Splice, Tokens};
use crate::emit::context::Context;
use crate::emit::context::guard::Guard;
use crate::emit::item::parts::Bodies;
use crate::emit::tokens::{ident, number, only_if};
use crate::ir::{Listen, NodeId, NodeKind};
use proc_macro2::Ident;

impl Plan<'_> {
    /// Whether `update` needs a method of the vars: for the user's hook, or to return to the pulling.
    fn has_update_method(&self) -> bool {
        self.cx.item.update.is_some() || self.cx.item.pull.is_some()
    }

    /// The methods of the vars that `update`, `send` and `pull` need.
    pub(super) fn calls(&self) -> Tokens {
        let Context {
            this, context_type, ..
        } = self.cx;
        let (nodes, step) = (self.storage.ty(), self.cx.step_type());
        let method = |name: &str, rest: Tokens, output: &Tokens, body: Tokens| {
            let name = ident(name);
            code! {
                #[inline]
                fn #name<__O: __rt::Observer>(
                    &mut #this, nodes: &mut #nodes, ctx: &mut #context_type, #rest observer: __O,
                ) -> #output { #body }
            }
        };
        let update = only_if(self.has_update_method(), || {
            let rest = code!(dt: __rt::Duration, exact: bool,);
            method("__graph_update", rest, &step, self.update(this))
        });
        let send = self.cx.input_type().map(|input| {
            let vars = self.cx.vars();
            let send = |input| code!(#vars.__graph_send(nodes, ctx, #input, observer));
            let pull = self.cx.send_pulled(&send).map(|pull| {
                let body = code!(#pull __rt::None);
                let pull = method("__graph_pull", code!(), &code!(__rt::Option<#step>), body);
                let send = method(
                    "__graph_send",
                    code!(input: &#input,),
                    &step,
                    self.send(this),
                );
                code!(#send #pull)
            });
            let listeners = (self.cx.states.iter()).map(|&node| match &self.cx.node(node).kind {
                NodeKind::Listen(listen) => {
                    let name = self.name("offer", node);
                    let body = self.cx.or_stub(|| self.listen(node, listen));
                    self.method(&name, &code!(input: &#input), &code!(), &body)
                }
                _ => Tokens::new(),
            });
            code!(#pull #(#listeners)*)
        });
        code!(#update #send)
    }

    /// Given the local `nodes`, and the vars as `this`.
    fn update(&self, this: &Ident) -> Tokens {
        let hook = self.cx.item.update.as_ref();
        let own = self.cx.embed().hook(hook, code!(dt));
        let own = hook.map(|_| [unless_running(), own]).into_iter().flatten();
        let polled: Vec<_> = self
            .storage
            .stores
            .iter()
            .filter_map(Store::is_polled)
            .collect();
        let visits = only_if(!polled.is_empty(), || {
            code! {
                if const { #(#polled)||* } {
                    let visit = __rt::Wiring::__visit_quietly::<false, __O>(
                        #this, nodes, ctx, &mut __rt::QuietUpdate { dt, exact, observer, due: 0 },
                    );
                    if let __rt::Some(stop) = visit {
                        return __rt::update_after(#this, nodes, ctx, stop, dt, exact, observer);
                    }
                }
            }
        });
        code! {
            #(#own)*
            let dt = __rt::Dt::of(dt);
            if !__rt::Countdown::passes(&mut nodes.countdown, dt.nanos, &nodes.phase) {
                return __rt::update_when_due(#this, nodes, ctx, dt.duration, dt.nanos, exact, observer);
            }
            #visits
            __rt::Step::Ran
        }
    }

    /// Likewise.
    fn send(&self, this: &Ident) -> Tokens {
        let takes_input = |node: &NodeId| {
            matches!(
                self.cx.node(*node).kind,
                NodeKind::Typed { .. } | NodeKind::Listen(_)
            )
        };
        let among = self
            .storage
            .set(self.cx.states.iter().copied().filter(takes_input));
        let input_of = |node| self.name("input_for", self.storage.store(node).layout.members[0]);
        let mut inputs = Tokens::new();
        for store in &self.storage.stores {
            let first = store.layout.members[0];
            if self.cx.node(first).is_typed() {
                let (name, input) = (input_of(first), self.cx.types.of_node(first).input(self.cx));
                inputs.push(code!(let #name = #input;));
            }
        }
        let offers = self.groups.for_each_unvisited(|group| {
            let first = group.members[0];
            if self.cx.node(first).is_typed() {
                let (address, input) = (group.address(), input_of(first));
                return code!(pass.offer(#this, ctx, #address, #input););
            }
            group.each(|node| {
                let offer = self.name("offer", node);
                only_if(
                    takes_input(&node),
                    || code!(#this.#offer(pass, ctx, input);),
                )
            })
        });
        let (unless_running, set) = (unless_running(), self.storage.set_type());
        code! {
            #unless_running
            let pass = &mut __rt::Pass::new(nodes, false, observer);
            let among: &#set = &#among;
            #inputs #offers
            pass.conclude_send(#this, ctx)
        }
    }

    fn listen(&self, node: NodeId, listen: &Listen) -> Tokens {
        let (this, pattern) = (&self.cx.this, &listen.pattern);
        let embed = self.cx.embed().under(Some(pattern.tokens()));
        let Guard {
            before,
            test,
            after,
            names,
        } = Guard::new(&embed, listen.guard.as_ref());
        let embed = embed.under(Some(code!(#pattern, #names)));
        let block = (listen.block.as_ref()).map(|block| self.block_with_states(&embed, block));
        let take = only_if(!listen.peek, || code!(pass.take_input();));
        let (test, address, heard) = (
            test.into_iter(),
            self.groups.address(node),
            number(FIRST_OWN_PORT),
        );
        let mut hear = code!(#block #take pass.emit(#this, ctx, #address, #heard););
        // What the guard has bound may borrow what the block needs, and rustc should say so at the node.
        if !names.is_empty() {
            hear = hear.shown_at(self.cx.node(node).name.span());
        }
        code! {
            #before
            match input {
                #pattern #(if #test)* => { #after #hear }
                _ => {}
            }
        }
    }

    /// The call `body`, and then the inputs that the graph pulls.
    fn then_pull(&self, body: Tokens) -> Tokens {
        if self.cx.item.pull.is_none() || self.cx.item.input.is_none() {
            return body;
        }
        code! {
            let step = #body;
            let had_backlog = self.__nodes.has_backlog;
            let pull = || self.__vars.__graph_pull(&mut self.__nodes, ctx, observer);
            let (step, has_backlog) = __rt::complete(step, had_backlog, observer, pull);
            self.__nodes.has_backlog = has_backlog;
            step
        }
    }

    pub(super) fn bodies(&self) -> Bodies {
        let checks = self.storage.capacity_checks(true);
        let begin = self.then_pull(code!(__rt::begin_graph(
            &mut self.__vars,
            &mut self.__nodes,
            ctx,
            observer
        )));
        let (vars, parts) = (
            ident("vars"),
            code!(let vars = &mut self.__vars; let nodes = &mut self.__nodes;),
        );
        let update = match self.has_update_method() {
            true => self.then_pull(code!(self.__vars.__graph_update(
                &mut self.__nodes,
                ctx,
                dt,
                exact,
                observer
            ))),
            false => Tokens::from_iter([parts.clone(), self.update(&vars)]),
        };
        let send = match self.cx.item.pull.is_some() {
            true => self.then_pull(code!(self.__vars.__graph_send(
                &mut self.__nodes,
                ctx,
                input,
                observer
            ))),
            false => only_if(self.cx.item.input.is_some(), || {
                Tokens::from_iter([parts, self.send(&vars)])
            }),
        };
        Bodies {
            may_finish_at_start: true,
            phase: code!(__rt::StoredPhase::phase(self.__nodes.phase)),
            change_pause: code!(__rt::pause_graph(&mut self.__nodes, paused)),
            rewind: code!(self.__nodes.phase = __rt::StoredPhase::READY;),
            state_items: Tokens::new(),
            nesting_items: Tokens::new(),
            walk: Some(self.walk()),
            begin: Some(code!(#checks #begin)),
            update: Some(update),
            send: Some(send),
            stop: Some(code!(__rt::stop_graph(
                &mut self.__vars,
                &mut self.__nodes,
                ctx,
                observer
            ))),
            schedule: self.schedule(),
        }
    }
}

fn unless_running() -> Tokens {
    code!(if !__rt::StoredPhase::is_running(nodes.phase) {
        return __rt::Step::Ignored;
    })
}
