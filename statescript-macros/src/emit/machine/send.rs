//! An input: innermost first.

use super::dispatch::Visit;
use super::plan::{Plan, Role};
use crate::code::Tokens;
use crate::emit::tokens::{number, only_if};
use crate::ir::NodeId;
use crate::lower::machine::{Attempt, Kind, Site};

impl Plan<'_> {
    /// The method that an input begins with, and the others.
    pub fn sends(&self, role: Role) -> (Tokens, Tokens) {
        let Some(input) = self.cx.input_type() else {
            return Default::default();
        };
        let visit = Visit {
            role: role.name("send"),
            parameters: code!(input: &#input),
            arguments: code!(input),
            otherwise: code!(__rt::Step::Unhandled),
            leaf: &|node| {
                let offer = only_if(self.cx.node(node).is_typed(), || self.offer(node, role));
                let rules = self.input_rules(node, role);
                code!(#offer #rules)
            },
        };
        let mut methods = Tokens::new();
        for block in self.blocks() {
            methods.extend([
                self.send_to_block(block, role, &visit),
                self.child_methods(block, &visit),
            ]);
        }
        (
            self.visit_machine(&self.name(&visit.role, None), &visit),
            methods,
        )
    }

    /// Returns the step if the typed state takes the input itself.
    fn offer(&self, node: NodeId, role: Role) -> Tokens {
        let (input, index) = (self.cx.types.of_node(node).input(self.cx), number(node));
        let arguments = code!(#input, observer.inside(#index));
        if role == Role::Follower {
            let receive = self.cx.step("in_follower", "receive", node);
            return code!(if #receive(value, ctx, #arguments) { return __rt::Step::Ran; });
        }
        let receive = self.step("receive", node, &arguments);
        let (handled, finish) = (self.note_handled(), self.finish(node, None));
        code!(if let __rt::Some(exit) = #receive { #handled #finish return __rt::Step::Ran; })
    }

    fn input_rules(&self, node: NodeId, role: Role) -> Tokens {
        let attempts = self.lowered.rules.attempts(node, Kind::Input).into_iter();
        let attempts = attempts.filter(|_| role == Role::Leader);
        let rules = attempts.map(|attempt| match attempt {
            Attempt::Own(index) => self.on_input(index, Site::State(node), None),
            Attempt::Shared(run) => self.try_shared(node, Kind::Input, &run),
        });
        rules.collect()
    }

    fn send_to_block(&self, block: NodeId, role: Role, visit: &Visit) -> Tokens {
        let below = if self.cx.node(block).is_parallel {
            let (next, left) = (self.next_region(), self.return_if_left(block));
            let regions = self.cx.node(block).children.iter();
            let regions = regions.map(|&region| self.visit_region(region, visit));
            code! {
                let mut is_taken = false;
                #(
                    #next
                    match #regions { __rt::Step::Unhandled => {} step => { #left is_taken = true; } }
                )*
                if is_taken { return __rt::Step::Ran; }
            }
        } else {
            let child = self.visit_child(block, visit);
            code!(match #child { __rt::Step::Unhandled => {} step => return step })
        };
        let rules = self.input_rules(block, role);
        let body = code!(#below #rules __rt::Step::Unhandled);
        self.leaf_method(
            &self.name(&visit.role, block),
            &visit.parameters,
            &self.cx.step_type(),
            &body,
        )
    }
}
