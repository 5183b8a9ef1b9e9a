//! Steps as statements, and the blocks in which states' names give their values.

use super::plan::Plan;
use super::storage::Store;
use crate::analysis::Mentions;
use crate::code::Tokens;
use crate::emit::context::embed::Embed;
use crate::emit::context::fields;
use crate::emit::tokens::{ident, number, only_if};
use crate::emit::verify::exit_pattern;
use crate::ir::{Block, Code, NodeId, Outlet, OwnPort};
use crate::lower::graph::{Output, Step};
use crate::names::STATE_PORTS;
use crate::sorted_set::SortedSet;

/// The index of a watch's `true` port, and of a listener's `Heard`.
pub const FIRST_OWN_PORT: usize = STATE_PORTS.len();

impl Plan<'_> {
    pub(super) fn steps(&self, steps: &[Step]) -> Tokens {
        self.steps_under(steps, &self.cx.embed())
    }

    fn steps_under(&self, steps: &[Step], embed: &Embed) -> Tokens {
        steps.iter().map(|step| self.step(step, embed)).collect()
    }

    fn step(&self, step: &Step, embed: &Embed) -> Tokens {
        let this = self.cx.vars();
        let rank = |node: &NodeId| number(self.storage.rank(*node));
        let runtime = |name: &str, node: &NodeId| {
            let (name, address) = (ident(name), self.groups.address(*node));
            code!(pass.#name(#this, ctx, #address))
        };
        let statement = match step {
            Step::Begin(wire) => {
                let block = self.wiring.graph.wires[*wire].block.as_ref();
                let block = block.map(|block| self.block_with_states(embed, block));
                let wire = number(*wire);
                return code!(pass.report_wire(#wire); #block);
            }
            Step::Mark(mark) => marks("insert", *mark),
            Step::Unmark(mark) => marks("remove", *mark),
            Step::Arguments(entry) => {
                let (types, values) = (
                    fields::tuple_type(self.cx, entry.node),
                    embed.arguments(entry),
                );
                code!(let arguments: #types = #values)
            }
            Step::Interrupt(node) => self.shown_at_node(*node, runtime("interrupt", node)),
            Step::Activate(node) => {
                let (build, activate) = (self.call_builder(*node), runtime("activate", node));
                self.shown_at_node(*node, code!(#build #activate))
            }
            Step::Run(node) => {
                let (run, arguments) = (self.name("run", *node), self.arguments(*node));
                self.shown_at_node(*node, code!(#this.#run(pass, ctx, #arguments)))
            }
            Step::Abort(node) => runtime("abort", node),
            Step::DeferAbort(node) => {
                let rank = rank(node);
                code!(pass.defer_abort(#rank))
            }
            Step::DeferHalt(halt) => {
                let (ty, value) = (
                    &self.cx.exit_type,
                    self.cx.exit_value(embed, halt.value.as_ref()),
                );
                return code!(if pass.takes_halt() { let value: #ty = #value; pass.defer_halt(value); });
            }
            Step::Disable(node) => runtime("disable", node),
            Step::DisableThrough(node) => {
                let disable = self.name("disable_through", *node);
                code!(#this.#disable(pass, ctx))
            }
            Step::IfAdmitted(node, steps) => {
                let (admits, steps) = (runtime("admits", node), self.steps_under(steps, embed));
                return code!(if #admits { #steps });
            }
            Step::IfMarked(all, steps) => {
                let all: Vec<_> = all.iter().map(|&mark| number(mark)).collect();
                let steps = self.steps_under(steps, embed);
                return code! {
                    if true #(&& __rt::Bits::has(&pass.nodes.marks, #all))* {
                        #(__rt::Bits::remove(&mut pass.nodes.marks, #all);)*
                        #steps
                    }
                };
            }
        };
        code!(#statement;)
    }

    /// An argument may borrow what the node needs, and rustc should say so at the node.
    fn shown_at_node(&self, node: NodeId, step: Tokens) -> Tokens {
        let node = self.cx.node(node);
        match node.params.is_empty() {
            true => step,
            false => step.shown_at(node.name.span()),
        }
    }

    /// What an `Arguments` step has worked out for the node, if it takes any.
    pub(super) fn arguments(&self, node: NodeId) -> Tokens {
        only_if(!self.cx.node(node).params.is_empty(), || code!(arguments))
    }

    fn outputs(
        &self,
        node: NodeId,
        is_port: impl Fn(&Outlet) -> bool,
    ) -> impl Iterator<Item = &Output<'_>> {
        (self.program.outputs[node].iter()).filter(move |output| is_port(output.outlet))
    }

    /// Fires the wires of the ports that `is_port` picks.
    pub(super) fn fire_port(&self, node: NodeId, is_port: impl Fn(&Outlet) -> bool) -> Tokens {
        let fired = self.outputs(node, is_port).map(|output| {
            let fire = self.steps(&output.fire);
            match output.outlet {
                Outlet::OnDeactivate(Some(reasons)) => {
                    code!(match reason { #reasons => { #fire } _ => {} })
                }
                _ => fire,
            }
        });
        fired.collect()
    }

    /// Disables the wires of the ports that `is_port` picks.
    pub(super) fn disable_port(&self, node: NodeId, is_port: impl Fn(&Outlet) -> bool) -> Tokens {
        let outputs = self.outputs(node, is_port);
        outputs.map(|output| self.steps(&output.disable)).collect()
    }

    /// The index of one of the node's own ports. `node._` has none.
    pub(super) fn own_port(&self, node: NodeId, outlet: &Outlet) -> Option<Tokens> {
        let index = match outlet {
            Outlet::Watched(side) => number(FIRST_OWN_PORT + usize::from(!side)),
            Outlet::Heard => number(FIRST_OWN_PORT),
            Outlet::Own(port) => return self.cx.types.port(node, port),
            _ => return None,
        };
        Some(code!(#index))
    }

    /// Whether the local `port` is this one of the node's own ports.
    fn is_own_port(&self, node: NodeId, outlet: &Outlet) -> Option<Tokens> {
        if !matches!(outlet, Outlet::Own(OwnPort::OtherExits(_))) {
            return self
                .own_port(node, outlet)
                .map(|index| code!(port == #index));
        }
        let outputs = self.program.outputs[node].iter();
        let named = outputs.filter_map(|output| self.own_port(node, output.outlet));
        let ports = self.cx.types.of_node(node).ports();
        Some(code!(port < const { __rt::end_of_exits(&#ports) } #(&& port != #named)*))
    }

    /// Fires the wires of the own port `port`. The local `exit` holds the payload, if it is an exit.
    pub(super) fn fire_own_port(&self, node: NodeId) -> Tokens {
        let fired = self.program.outputs[node].iter().filter_map(|output| {
            let is_port = self.is_own_port(node, output.outlet)?;
            let (pattern, payload) = match output.outlet {
                Outlet::Own(port) => exit_pattern(self.cx, node, port).unzip(),
                _ => (None, None),
            };
            // Only one statement of an exit binds its payload, and the others must leave it there.
            let binds = payload.as_ref().is_some_and(|payload| {
                (Mentions::of_pattern(payload).variables()).any(|name| name != "_")
            });
            let fire = self.steps_under(&output.fire, &self.cx.embed().under(payload));
            let fire = match pattern {
                Some(pattern) if binds => {
                    code!(if let __rt::Some(#pattern) = __rt::Option::take(&mut exit) { #fire })
                }
                Some(pattern) => code!(if let __rt::Some(#pattern) = exit {} #fire),
                None => fire,
            };
            Some(code!(if #is_port { #fire }))
        });
        fired.collect()
    }

    /// Disables the wires of the own port `port`.
    pub(super) fn disable_own_port(&self, node: NodeId) -> Tokens {
        let disabled = self.program.outputs[node].iter().filter_map(|output| {
            let is_port = self.is_own_port(node, output.outlet)?;
            let disable = self.steps(&output.disable);
            (!disable.is_empty()).then(|| code!(if #is_port { #disable }))
        });
        disabled.collect()
    }

    pub(super) fn block_with_states(&self, embed: &Embed, block: &Block) -> Tokens {
        self.with_states(embed, &block.stream(), embed.block(block))
    }

    /// `body`, where each state that `code` names is an `Option` of its value, and each pool an
    /// iterator.
    pub(super) fn with_states(&self, embed: &Embed, code: &Code, body: Tokens) -> Tokens {
        let mentions = Mentions::of(code);
        let mut named = self.program.states_named(code);
        named.retain(|&node| embed.means_state(&mentions, &self.cx.node(node).name));
        if named.is_empty() {
            return body;
        }
        let store_of = |node: &NodeId| self.storage.layout.addresses[*node].store;
        let (mut lazy, mut bindings) = (Vec::new(), Tokens::new());
        for &store in SortedSet::from_iter(named.iter().map(store_of)).iter() {
            let mut members = named.clone();
            members.retain(|node| store_of(node) == store);
            lazy.extend(self.storage.stores[store].is_lazy());
            bindings.push(self.lend(&members));
        }
        let catch_up = only_if(
            !lazy.is_empty(),
            || code!(if #(#lazy)||* { pass.catch_up(); }),
        );
        code!({ #catch_up #bindings #body })
    }

    /// Binds the names of these states, which have one store.
    fn lend(&self, nodes: &[NodeId]) -> Tokens {
        let names: Vec<_> = nodes.iter().map(|&node| &self.cx.node(node).name).collect();
        let Store {
            field, capacity, ..
        } = self.storage.store(nodes[0]);
        let store = code!(&mut pass.nodes.#field);
        let is_active = nodes.iter().map(|&node| {
            let rank = number(self.storage.rank(node));
            code!(__rt::Bits::has(&pass.nodes.active, #rank))
        });
        let values = if capacity.is_some() {
            let values = self.unwrapped(nodes[0], code!(__rt::Pool::values_mut(#store)), true);
            code!([#values])
        } else if self.cx.node(nodes[0]).has_value() {
            let places = nodes.iter().map(|&node| self.storage.place(node));
            let values = code!(__rt::Store::values_mut(#store, [#((#is_active, #places)),*]));
            match self.cx.node(nodes[0]).has_fields() {
                true => {
                    code!({ let [value] = #values; [__rt::Option::map(value, |state| &mut state.0)] })
                }
                false => values,
            }
        } else {
            return code! {
                #(let unit = &mut (); let #names = bool::then_some(#is_active, unit); let _ = &#names;)*
            };
        };
        code!(let [#(mut #names),*] = #values; #(let _ = &mut #names;)*)
    }

    /// The stored states in an `Option`, or in a pool's iterator, as their user knows them.
    pub(super) fn unwrapped(&self, node: NodeId, stored: Tokens, is_mutable: bool) -> Tokens {
        let declaration = self.cx.node(node);
        let mutable = only_if(is_mutable, || code!(mut));
        match declaration.pool {
            _ if declaration.is_typed() => stored,
            Some(_) => code!(::core::iter::Iterator::map(#stored, |state| &#mutable state.0)),
            None => code!(__rt::Option::map(#stored, |state| &#mutable state.0)),
        }
    }
}

fn marks(method: &str, mark: usize) -> Tokens {
    let (method, mark) = (ident(method), number(mark));
    code!(__rt::Bits::#method(&mut pass.nodes.marks, #mark))
}
