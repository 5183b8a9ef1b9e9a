//! A simple machine's impl of the runtime's `Simple`, which has one method to enter any state and one
//! to leave any. Those cost far less to compile than methods for each state, a switch and a stop.

use super::plan::Plan;
use super::take::Move;
use crate::code::Tokens;
use crate::emit::tokens::{ident, match_some, number, only_if};
use crate::ir::NodeId;
use crate::lower::machine::Kind;

impl Plan<'_> {
    /// Whether `__enter` itself has the state's work. A state with a value keeps a method of its own.
    pub fn is_entered_in_place(&self, node: NodeId) -> bool {
        let node = self.cx.node(node);
        self.is_simple && !node.is_typed() && node.params.is_empty()
    }

    /// Likewise for `__leave`, which can drop a value but not give it.
    pub fn is_left_in_place(&self, node: NodeId) -> bool {
        self.is_simple && !self.cx.node(node).is_typed() && !self.gives_value(node)
    }

    /// Whether its own code leaves a child of the top level that it does not know by name.
    pub fn empties_itself(&self) -> bool {
        let shares = |kind| !self.lowered.rules.shared(None, kind).is_empty();
        !self.is_simple
            || !self.machine.jumps.is_empty()
            || shares(Kind::Polled)
            || shares(Kind::Input)
    }

    /// Calls `__enter` or `__leave` for a state.
    pub fn call_simple(&self, name: &str, node: NodeId, extra: &Tokens, hooks: &Tokens) -> Tokens {
        let hooks = match self.machine.jumps.is_empty() {
            true => code!(true),
            false => hooks.clone(),
        };
        let index = number(node);
        self.call_for_leaf(&ident(name), &code!(#index), &code!(#extra #hooks))
    }

    /// The whole of a rule's transition as one call, if it can be that.
    pub fn simple_transition(&self, moving: &Move) -> Option<Tokens> {
        let (from, to) = moving.ends().filter(|_| moving.block.is_none())?;
        if !self.is_left_in_place(from) || !self.is_entered_in_place(to) {
            return None;
        }
        let name = match self.has_work_on_leaving(from) {
            true => "__go",
            false => "__go_freely",
        };
        let (from, to, rule) = (number(from), number(to), number(moving.rule?));
        Some(self.call_for_leaf(&ident(name), &code!(#from, #to), &code!(#rule)))
    }

    /// Its `start` rule and that rule's target, if the runtime can take it. A generic machine has
    /// checks to make as it begins.
    pub fn simple_start(&self) -> Option<(usize, NodeId)> {
        let is_generic = !self.cx.item.header.generics.params.is_empty();
        if !self.is_simple || !self.starts_plainly() || is_generic {
            return None;
        }
        let index = self.lowered.rules.starts(None)[0];
        match self.lowered.rule(index).targets() {
            [to] if self.cx.node(to.node).is_state() => Some((index, to.node)),
            _ => None,
        }
    }

    /// The method of `Nesting` by which the runtime makes its calls.
    pub fn make_method(&self) -> Tokens {
        let (context, step) = (&self.cx.context_type, self.cx.step_type());
        let (rule, start) = self.simple_start().unwrap_or_default();
        let [count, start, rule] = [self.cx.states.len(), start, rule].map(number);
        code! {
            #[inline(always)]
            fn __make<__K: __rt::SimpleCall<Self>>(&mut self, ctx: &mut #context, call: __K) -> #step {
                call.on::<#count, #start, #rule, _, _>(&mut self.__vars, &mut self.__slot, ctx)
            }
        }
    }

    /// `calls` are its `__update` and `__send`.
    pub fn simple_impl(&self, calls: &Tokens) -> Tokens {
        let cx = self.cx;
        let (machine, slot, context) = (
            cx.applied(&cx.item.header.name),
            self.slot.ty(),
            &cx.context_type,
        );
        let header = cx.impl_for_vars(&code!(__rt::Simple<#machine, #slot, #context>));
        let method = |name: &str, extra: Tokens, body: Tokens| {
            self.declare(
                &ident(name),
                &code!(const __STATE: u16,),
                &extra,
                &code!(),
                &body,
            )
        };
        let enter = method("__enter", code!(hooks: bool), self.enter_any());
        let leave = method(
            "__leave",
            code!(reason: __rt::Reason, hooks: bool),
            self.leave_any(),
        );
        code!(use __rt::Simple as _; #header { #calls #enter #leave })
    }

    fn enter_any(&self) -> Tokens {
        let (mut calls, mut values, mut hooks) = (Vec::new(), Tokens::new(), Vec::new());
        for &node in &self.cx.states {
            let index = number(node);
            if self.is_entered_in_place(node) {
                let (value, hook) = (self.slot.entered(node), self.enter_hooks(node));
                values.push(code!(#index => #value,));
                hooks.push(only_if(!hook.is_empty(), || code!(#index => #hook)));
            } else if !self.lowered.needs_arguments(node) {
                let enter = self.enter(node, None, &code!(hooks));
                calls.push(code!(#index => { #enter return; }));
            }
        }
        let [calls, hooks] = [calls, hooks].map(|arms| match_some(code!(__STATE), arms));
        let store = match self.slot.put_by_index(&code!(__STATE)) {
            Some(put) => put,
            None => code!(*slot = match __STATE { #values _ => return };),
        };
        let in_place = only_if(
            !values.is_empty(),
            || code!(#store observer.enter(__STATE); #hooks),
        );
        code!(#calls #in_place)
    }

    /// A state with a value and an exit hook has an arm for all of its leaving.
    fn leave_any(&self) -> Tokens {
        let (mut arms, halted) = (Vec::new(), self.slot.vacant(None));
        for &node in &self.cx.states {
            let declaration = self.cx.node(node);
            let body = if !self.is_left_in_place(node) {
                let leave = self.leave(node, &code!(reason), &code!(hooks));
                code!(#leave; return;)
            } else if declaration.hooks().exit.is_none() {
                continue;
            } else if declaration.has_value() {
                let leave = self.leave_body(node);
                code!(#leave return;)
            } else {
                let hook = self.exit_hooks(node);
                code!(*slot = #halted; #hook)
            };
            let index = number(node);
            arms.push(code!(#index => { #body }));
        }
        let arms = match_some(code!(__STATE), arms);
        code!(#arms observer.exit(__STATE, reason); *slot = #halted;)
    }
}
