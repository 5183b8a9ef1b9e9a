//! A simple machine's impl of the runtime's `Simple`, which has one method to enter any state and one
//! to leave any. Those cost far less to compile than methods for each state, a switch and a stop.

use super::plan::Plan;
use super::take::Move;
use crate::code::Tokens;
use crate::emit::tokens::{ident, match_some, number, only_if};
use crate::ir::NodeId;
use crate::lower::machine::Kind;

impl Plan<'_> {
    /// Whether `__enter` itself has the state's work. A typed one's frame would be on the stack while
    /// a nested item runs, with room for all the others' locals.
    pub fn is_entered_in_place(&self, node: NodeId) -> bool {
        let node = self.cx.node(node);
        self.is_simple && !node.is_typed() && node.params.is_empty()
    }

    /// Likewise for `__leave`.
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

    /// The method of `Nesting` by which the runtime switches and stops it.
    pub fn force_method(&self) -> Tokens {
        let (context, count) = (&self.cx.context_type, number(self.cx.states.len()));
        code! {
            #[inline]
            fn __force<const __ENTERS: bool, __O: __rt::Observer>(
                &mut self, ctx: &mut #context, from: __rt::Option<u16>, to: u16, observer: __O,
            ) {
                self.__vars.__go_anywhere::<#count, __ENTERS, __O>(&mut self.__slot, ctx, observer, from, to)
            }
        }
    }

    pub fn simple_impl(&self) -> Tokens {
        only_if(self.is_simple, || {
            let (slot, context, exit) = (self.slot.ty(), &self.cx.context_type, &self.cx.exit_type);
            let header = (self.cx).impl_for_vars(&code!(__rt::Simple<#slot, #context, #exit>));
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
            code!(use __rt::Simple as _; #header { #enter #leave })
        })
    }

    fn enter_any(&self) -> Tokens {
        let mut arms = Vec::new();
        for &node in &self.cx.states {
            let body = if self.is_entered_in_place(node) {
                self.enter_body(node, &self.build(node))
            } else if self.lowered.needs_arguments(node) {
                continue;
            } else {
                self.enter(node, None, &code!(hooks))
            };
            let index = number(node);
            arms.push(code!(#index => { #body }));
        }
        match_some(code!(__STATE), arms)
    }

    fn leave_any(&self) -> Tokens {
        let mut arms = Tokens::new();
        for &node in &self.cx.states {
            let body = if !self.is_left_in_place(node) {
                let leave = self.leave(node, &code!(reason), &code!(hooks));
                code!(#leave;)
            } else if self.cx.node(node).hooks().exit.is_some() {
                self.leave_body(node)
            } else {
                continue;
            };
            let index = number(node);
            arms.push(code!(#index => { #body }));
        }
        let halted = self.slot.vacant(None);
        let otherwise = code!(observer.exit(__STATE, reason); *slot = #halted;);
        match arms.is_empty() {
            true => otherwise,
            false => code!(match __STATE { #arms _ => { #otherwise } }),
        }
    }
}
