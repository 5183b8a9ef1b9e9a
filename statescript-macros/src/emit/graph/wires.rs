//! Firing and disabling wires.

use super::Plan;
use crate::emit::embed::Embed;
use crate::emit::fields;
use crate::emit::mentions::Mentions;
use crate::emit::state_types::exit_pattern;
use crate::emit::tokens::{number, numbered, only_if};
use crate::ir::{Code, Entry, NodeId, Outlet, OwnPort, Source, Target};
use crate::names::STATE_PORTS;
use proc_macro2::TokenStream;

/// The index of a watch's `true` port, and of a listener's `Heard`.
pub const FIRST_OWN_PORT: usize = STATE_PORTS.len();

impl Plan<'_> {
    /// The statements whose source is `node`, with their ports, in written order.
    pub(super) fn wires_from(&self, node: NodeId) -> impl Iterator<Item = (usize, &Outlet)> {
        self.wiring.from_node[node].iter().filter_map(|&wire| {
            match &self.wiring.graph.wires[wire].source {
                Source::Node(_, outlet) => Some((wire, outlet)),
                Source::Start => None,
            }
        })
    }

    /// Fires the wires of the ports that `is_port` picks.
    pub(super) fn fire_port(&self, node: NodeId, is_port: impl Fn(&Outlet) -> bool) -> TokenStream {
        let wires = self.wires_from(node).filter(|(_, outlet)| is_port(outlet));
        let fired = wires.map(|(wire, outlet)| match (self.fire(wire, None), outlet) {
            (fire, Outlet::OnDeactivate(Some(reasons))) => {
                code!(match reason { #reasons => { #fire } _ => {} })
            }
            (fire, _) => fire,
        });
        fired.collect()
    }

    /// Disables the wires of the ports that `is_port` picks.
    pub(super) fn disable_port(
        &self,
        node: NodeId,
        is_port: impl Fn(&Outlet) -> bool,
    ) -> TokenStream {
        self.wires_from(node)
            .filter(|(_, outlet)| is_port(outlet))
            .map(|(wire, _)| self.disable(wire))
            .collect()
    }

    /// Whether the local `port` is this one of the state's own ports.
    fn is_own_port(&self, node: NodeId, outlet: &Outlet) -> Option<TokenStream> {
        let index = match outlet {
            Outlet::Watched(side) => number(FIRST_OWN_PORT + usize::from(!side)),
            Outlet::Heard => number(FIRST_OWN_PORT),
            Outlet::Own(OwnPort::OtherExits(_)) => {
                let named = self
                    .wires_from(node)
                    .filter_map(|(_, outlet)| match outlet {
                        Outlet::Own(port) => self.cx.types.port(node, port),
                        _ => None,
                    });
                let ports = self.cx.types.of_node(node).ports();
                return Some(
                    code!(port < const { __rt::end_of_exits(&#ports) } #(&& port != #named)*),
                );
            }
            Outlet::Own(port) => {
                return self
                    .cx
                    .types
                    .port(node, port)
                    .map(|constant| code!(port == #constant));
            }
            _ => return None,
        };
        Some(code!(port == #index))
    }

    /// Fires the wires of the own port `port`. The local `exit` holds the payload, if it is an
    /// exit.
    pub(super) fn fire_own_port(&self, node: NodeId) -> TokenStream {
        let fired = self.wires_from(node).filter_map(|(wire, outlet)| {
            let is_port = self.is_own_port(node, outlet)?;
            let pattern = if let Outlet::Own(port) = outlet {
                exit_pattern(self.cx, node, port)
            } else {
                None
            };
            let (pattern, payload) = pattern.unzip();
            // Only one statement of an exit binds its payload, and the others must leave it there.
            let binds = payload.as_ref().is_some_and(|payload| {
                Mentions::of_pattern(payload)
                    .variables()
                    .any(|name| name != "_")
            });
            let fire = self.fire(wire, payload);
            Some(match pattern {
                Some(pattern) if binds => {
                    code!(if #is_port { if let __rt::Some(#pattern) = exit.take() { #fire } })
                }
                Some(pattern) => code!(if #is_port { if let __rt::Some(#pattern) = exit {} #fire }),
                None => code!(if #is_port { #fire }),
            })
        });
        fired.collect()
    }

    /// Disables the wires of the own port `port`.
    pub(super) fn disable_own_port(&self, node: NodeId) -> TokenStream {
        let disabled = self.wires_from(node).filter_map(|(wire, outlet)| {
            let is_port = self.is_own_port(node, outlet)?;
            let disable = self.disable(wire);
            (!disable.is_empty()).then(|| code!(if #is_port { #disable }))
        });
        disabled.collect()
    }

    /// One statement: its block, then its targets. `pattern` has bound names already.
    pub(super) fn fire(&self, index: usize, pattern: Option<Code>) -> TokenStream {
        let wire = &self.wiring.graph.wires[index];
        let embed = self.cx.embed().under(pattern);
        let block = wire
            .block
            .as_ref()
            .map(|block| self.block_with_states(&embed, block));
        let targets = wire.targets.iter().enumerate().map(|(at, target)| {
            let mark = self
                .wiring
                .marks
                .get(&(index, at))
                .map(|&mark| number(mark))
                .map(|mark| code!(g.nodes.marks.insert(#mark);));
            match target {
                Target::Enter(entry) => self.enter(entry, &embed, mark, false),
                Target::Restart(entry) => self.enter(entry, &embed, mark, true),
                Target::Abort(victim, _) if self.deferred.contains(&(*victim, index)) => {
                    let rank = number(self.storage.rank(*victim));
                    let state = number(self.cx.state_index(*victim));
                    code!(if g.nodes.active.has(#rank) { g.defer_abort(#state); })
                }
                Target::Abort(victim, _) => self.call_state("abort", *victim, &code!()),
                Target::Halt(halt) => {
                    let ty = &self.cx.exit_type;
                    let value = self.cx.exit_value(&embed, halt.value.as_ref());
                    code! {
                        if g.takes_halt() {
                            let value: #ty = #value;
                            g.waiting_halt = __rt::Some(value);
                        }
                    }
                }
            }
        });
        let index = number(index);
        code!(g.observer.wire(#index); #block #(#targets)*)
    }

    /// Calls the method of a state's unit.
    pub(super) fn call_state(&self, role: &str, node: NodeId, extra: &TokenStream) -> TokenStream {
        let unit = self.units.of(node);
        let state = unit.argument_for(node);
        self.call(&unit.name(role), &code!(#state #extra))
    }

    fn enter(
        &self,
        entry: &Entry,
        embed: &Embed,
        mark: Option<TokenStream>,
        restarts: bool,
    ) -> TokenStream {
        let has_arguments = !self.cx.node(entry.node).params.is_empty();
        let prepare = only_if(has_arguments, || {
            let values = embed.arguments(entry);
            let types = fields::tuple_type(self.cx, entry.node);
            code!(let arguments: #types = #values;)
        });
        let arguments = only_if(has_arguments, || code!(arguments));
        if !self.cx.node(entry.node).is_state() {
            let run = self.call(&numbered("run", entry.node), &arguments);
            return code!(#mark #prepare #run);
        }
        let rank = number(self.storage.rank(entry.node));
        let activate = self.call_state("activate", entry.node, &arguments);
        if restarts {
            let interrupt =
                self.call_state("deactivate", entry.node, &code!(__rt::Reason::Interrupted));
            code!(#mark #prepare if g.nodes.active.has(#rank) { #interrupt } #activate)
        } else {
            code!(if !g.nodes.active.has(#rank) { #mark #prepare #activate })
        }
    }

    /// Ends what one statement has started.
    pub(super) fn disable(&self, wire: usize) -> TokenStream {
        let targets = self
            .wiring
            .entered(wire)
            .filter(|&(_, target)| self.wiring.holds_state[target]);
        let disabled = targets.map(|(at, target)| {
            let disable = if self.cx.node(target).is_state() {
                self.call_state("disable", target, &code!())
            } else {
                self.call(&numbered("disable_through", target), &code!())
            };
            match self.wiring.marks.get(&(wire, at)).map(|&mark| number(mark)) {
                Some(mark) => code!(if g.nodes.marks.take(#mark) { #disable }),
                None => disable,
            }
        });
        disabled.collect()
    }
}
