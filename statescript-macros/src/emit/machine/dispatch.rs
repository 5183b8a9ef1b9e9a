//! `start`, `update`, `send` and `stop`: what each does in each state.

use super::Plan;
use crate::analysis::Clock;
use crate::emit::thresholds::STATES_PER_METHOD;
use crate::emit::tokens::{ident, match_some, number, numbered, only_if};
use crate::ir::{NodeId, NodeKind, Origin};
use proc_macro2::TokenStream;

/// A call that does something else in each state.
struct Call {
    parameters: TokenStream,
    arguments: TokenStream,
    /// The step when no rule is taken.
    otherwise: TokenStream,
}

impl Plan<'_> {
    pub(super) fn dispatchers(&self) -> TokenStream {
        let exits = self
            .cx
            .states
            .iter()
            .filter_map(|&node| self.exits_method(node));
        [self.begin(), self.update(), self.send(), self.stop()]
            .into_iter()
            .chain(exits)
            .collect()
    }

    /// Declares the method `name`, which runs the current state's `arm`.
    fn by_state(
        &self,
        name: &str,
        call: &Call,
        arm: impl Fn(NodeId) -> TokenStream,
    ) -> TokenStream {
        let Some(tag) = self.slot.tag() else {
            return self.by_match(name, call, arm);
        };
        let mut arms = self.cx.states.iter().map(|&node| {
            let (pattern, arm) = (self.slot.opened(node), arm(node));
            code!(if let #pattern = slot { #arm })
        });
        let (first, otherwise) = (arms.next(), &call.otherwise);
        // Each test is against this one tag, so that the processor compares once.
        let second = number(self.cx.states.len() - 2);
        let body = code! {
            let tag = #tag;
            if tag as u8 > #second {
                if tag > #second { #first } else { __rt::seldom(); return __rt::Step::Ignored; }
            } #(else #arms)*
            #otherwise
        };
        self.method(&ident(name), &call.parameters, &self.cx.step_type(), &body)
    }

    /// Likewise, in as many methods as it takes. Each passes on to the next what it does not match,
    /// and the optimiser joins them again.
    fn by_match(
        &self,
        name: &str,
        call: &Call,
        arm: impl Fn(NodeId) -> TokenStream,
    ) -> TokenStream {
        let arms = self.cx.states.iter().map(|&node| (node, arm(node)));
        let (busy, resting): (Vec<_>, Vec<_>) = arms.partition(|(_, arm)| !arm.is_empty());
        let resting = match self.cx.states.len() {
            ..=STATES_PER_METHOD => resting
                .iter()
                .map(|(node, _)| self.slot.running(*node, &code!()))
                .collect(),
            _ => vec![code!(_)],
        };
        let not_running = self.slot.not_running();
        let otherwise = (!self.cx.states.is_empty()).then_some(&call.otherwise);
        let count = busy.len().div_ceil(STATES_PER_METHOD).max(1);
        let part_name = |part: usize| {
            ident(&if part == 0 {
                name.to_owned()
            } else {
                format!("{name}_{part}")
            })
        };
        let methods = (0..count).map(|part| {
            let arms = busy
                .iter()
                .skip(part * STATES_PER_METHOD)
                .take(STATES_PER_METHOD)
                .map(|(node, arm)| {
                    let pattern = self.slot.opened(*node);
                    code!(#pattern => { #arm })
                });
            let rest = if part + 1 < count {
                let next = self.call(&part_name(part + 1), &call.arguments);
                code!(_ => return #next,)
            } else {
                code! {
                    #not_running => { __rt::seldom(); return __rt::Step::Ignored; }
                    #(#resting => {})*
                }
            };
            self.method(
                &part_name(part),
                &call.parameters,
                &self.cx.step_type(),
                &code!(match slot { #(#arms)* #rest } #otherwise),
            )
        });
        methods.collect()
    }

    fn begin(&self) -> TokenStream {
        let all = self.machine.rules.iter().enumerate();
        let rules = all
            .filter(|(_, rule)| matches!(rule.from, Origin::Start))
            .map(|(index, _)| self.start_rule(index));
        let state_enum = &self.cx.state_enum;
        let go_back = self.call(&ident("__switch"), &code!(state));
        let body = code! {
            if let __rt::Some(state) = history.and_then(|index| #state_enum::__at(index as usize)) {
                if !Self::__needs_arguments(state) { return #go_back; }
            }
            #(#rules)*
            __rt::Step::Ran
        };
        self.method(
            &ident("__begin"),
            &code!(history: __rt::Option<u16>),
            &self.cx.step_type(),
            &body,
        )
    }

    fn update(&self) -> TokenStream {
        let call = Call {
            parameters: code!(dt: __rt::Duration, exact: bool),
            arguments: code!(dt, exact),
            otherwise: code!(__rt::Step::Ran),
        };
        let is_eager = self.cx.item.header.options.update_on_transition.is_some();
        if self.cx.item.update.is_none() && !is_eager {
            return self.by_state("__update", &call, |node| self.update_arm(node));
        }
        let own = self
            .cx
            .embed()
            .hook(self.cx.item.update.as_ref(), code!(dt));
        let states = self.call(&ident("__update_state"), &call.arguments);
        // Whichever state is current after the rules gets its `on_update`.
        let hooks = self
            .cx
            .states
            .iter()
            .filter(|_| is_eager)
            .filter_map(|&node| {
                let pattern = self.slot.opened(node);
                let hooks = self.update_hooks(node);
                (!hooks.is_empty()).then(|| code!(#pattern => { #hooks }))
            });
        let hooks = match_some(code!(slot), hooks);
        let body = code! {
            if slot.phase() != __rt::Phase::Running { return __rt::Step::Ignored; }
            #own
            let step = #states;
            #hooks
            step
        };
        let mut methods = self.method(
            &ident("__update"),
            &call.parameters,
            &self.cx.step_type(),
            &body,
        );
        methods.extend(self.by_state("__update_state", &call, |node| self.update_arm(node)));
        methods
    }

    pub(super) fn update_hooks(&self, node: NodeId) -> TokenStream {
        let declaration = self.cx.node(node);
        let own = only_if(declaration.is_typed(), || {
            let update = self.step("update", node, &code!(dt));
            code!(#update;)
        });
        let inline = self
            .within(node, &code!(&mut))
            .hook(declaration.hooks().update.as_ref(), code!(dt));
        code!(#own #inline)
    }

    fn update_arm(&self, node: NodeId) -> TokenStream {
        let (declaration, index) = (self.cx.node(node), number(node));
        let count = only_if(
            self.slot.clock(node) == Clock::Up,
            || code!(clock.count_up(dt);),
        );
        let tick = only_if(declaration.is_typed(), || code!(value.tick(dt);));
        let check = match &declaration.kind {
            NodeKind::Typed { .. } => {
                Some(self.step("check", node, &code!(dt, exact, observer.inside(#index))))
            }
            NodeKind::Inline {
                check: Some(check), ..
            } => Some(self.within(node, &code!(&mut)).check(check)),
            _ => None,
        };
        let check = check.map(|check| {
            let ty = self.cx.types.of_node(node).exit();
            let finish = self.finish(node);
            code!(let exit: __rt::Option<#ty> = #check; #finish)
        });
        let rules = self.polled_rules(node);
        let options = &self.cx.item.header.options;
        let hooks = only_if(options.update_on_transition.is_none(), || {
            self.update_hooks(node)
        });
        if options.check_first.is_some() {
            code!(#count #tick #rules #check #hooks)
        } else {
            code!(#count #tick #hooks #rules #check)
        }
    }

    /// Takes the rules for the local `exit`, if it is one.
    fn finish(&self, node: NodeId) -> TokenStream {
        let rules = self.call(&numbered("exits", node), &code!(exit));
        only_if(
            !self.rules[node].on_exit.is_empty(),
            || code!(if let __rt::Some(exit) = exit { return #rules; }),
        )
    }

    fn exits_method(&self, node: NodeId) -> Option<TokenStream> {
        let exit = self
            .cx
            .types
            .get(node)
            .filter(|_| !self.rules[node].on_exit.is_empty())?
            .exit();
        let (pattern, arms) = (self.slot.opened(node), self.exit_arms(node));
        let body = code! {
            let port = __rt::exit_port(&exit);
            if let #pattern = slot { match exit { #arms _ => {} } }
            __rt::Step::Ran
        };
        Some(self.method(
            &numbered("exits", node),
            &code!(exit: #exit),
            &self.cx.step_type(),
            &body,
        ))
    }

    fn send(&self) -> TokenStream {
        let Some(input) = self.cx.input_type() else {
            return TokenStream::new();
        };
        let call = Call {
            parameters: code!(input: &#input),
            arguments: code!(input),
            otherwise: code!(__rt::Step::Unhandled),
        };
        self.by_state("__send", &call, |node| {
            let offer = only_if(self.cx.node(node).is_typed(), || {
                let input = self.cx.types.of_node(node).input(self.cx);
                let index = number(node);
                let receive = self.step("receive", node, &code!(#input, observer.inside(#index)));
                let finish = self.finish(node);
                code! {
                    if let __rt::Some(exit) = #receive {
                        #finish
                        return __rt::Step::Ran;
                    }
                }
            });
            let rules = self.input_rules(node);
            code!(#offer #rules)
        })
    }

    fn stop(&self) -> TokenStream {
        let leave = self.call(&ident("__leave"), &code!(__rt::Reason::Disabled, true));
        let stop = self.announced(code!({
            let (from, _) = #leave;
            observer.transition(from, __rt::None, __rt::Trigger::Stop);
        }));
        let halted = self.slot.idle("Halted");
        let body = code! {
            slot.set_paused(false);
            match slot.phase() {
                __rt::Phase::Running => #stop,
                __rt::Phase::Finished => *slot = #halted,
                _ => {}
            }
        };
        self.method(&ident("__stop"), &code!(), &code!(()), &body)
    }
}
