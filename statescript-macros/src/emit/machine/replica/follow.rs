//! `Follow`: the steps by which the runtime takes a machine to the states of a replica.

use crate::code::Tokens;
use crate::emit::machine::plan::Plan;
use crate::emit::tokens::{ident, match_some, number, only_if};
use crate::ir::NodeId;

impl Plan<'_> {
    /// The clock of each `while` rule in each of its sources.
    fn streaks(&self) -> impl Iterator<Item = Tokens> {
        let own = move |&node| {
            (self.lowered.sustained(node)).map(move |rule| self.slot.streak(rule, node))
        };
        self.cx.states.iter().flat_map(own)
    }

    /// Whether a switch would do more than enter one state: run `start` rules, or read a guard.
    fn reaches_too_far(&self) -> bool {
        self.has_blocks || self.streaks().next().is_some()
    }

    /// The dispatch method that enters one state and does nothing else.
    pub(in crate::emit::machine) fn enter_alone(&self) -> Tokens {
        let body = if self.reaches_too_far() {
            let arms = self.cx.states.iter().map(|&node| {
                let (state, enter) = (
                    self.cx.state_variant(node),
                    self.enter(node, None, &code!(true)),
                );
                code!(#state => { #enter })
            });
            code!(match state { #(#arms)* })
        } else {
            self.reach(None)
        };
        let (name, state) = (ident("__follow_into"), &self.cx.state_enum);
        self.method(&name, &code!(state: #state), &code!(), &body)
    }

    /// Leaves the child of the local `block`, and gives its node.
    fn leave_child(&self) -> Tokens {
        let empty = |block: Option<NodeId>| {
            let leave = self.in_item(&|| self.empty(block, &code!(reason), &code!(true)));
            code!({ #leave })
        };
        let blocks = self
            .blocks()
            .filter(|&block| !self.cx.node(block).is_parallel);
        let arms = blocks.map(|block| {
            let (state, leave) = (self.state_number(block), empty(Some(block)));
            code!(__rt::Some(#state) => #leave,)
        });
        let top = empty(None);
        code!(match block { #(#arms)* _ => #top })
    }

    /// `__yield`, if anything in the machine can be waiting for its rules.
    fn yielding(&self) -> Tokens {
        let (held, streaks) = (self.drop_held(), self.streaks());
        let unfinished = only_if(
            self.lowered.runs_to_completion(),
            || code!(store.is_unfinished = false;),
        );
        let body = code!(#held #unfinished #(#streaks = __rt::Streak::BROKEN;)*);
        only_if(
            !body.is_empty(),
            || code!(fn __yield(&mut self) { let store = &mut self.__store; #body }),
        )
    }

    pub(super) fn follow_impl(&self) -> Tokens {
        let context = &self.cx.context_type;
        let entered = self.cx.state_at(&code!(__rt::Some(state)));
        let header = self.cx.impl_trait(&code!(__rt::Follow<#context>));
        let (leave, enter) = (
            self.leave_child(),
            self.call_from_item("__follow_into", &code!(state)),
        );
        let nested = self.typed_states().map(|node| {
            let (state, index) = (self.state_number(node), number(node));
            let pattern = self.slot.running(node, &code!(value,));
            let lane = self.slot.holder_in(&code!(self), node);
            let follow = self.cx.step("in_follower", "follow_nested", node);
            code! {
                #state => if let #pattern = &mut #lane {
                    return #follow(value, ctx, levels, observer.inside(#index));
                },
            }
        });
        let nested = match_some(code!(state), nested);
        let [from, to] = [code!(from), code!(to)].map(|index| self.cx.state_at(&index));
        let announce = only_if(self.machine.on_change.is_some(), || {
            code! {
                #[inline]
                fn __announce(&mut self, ctx: &mut #context, from: __rt::Option<u16>, to: __rt::Option<u16>) {
                    self.__vars.__on_change(ctx, #from, #to);
                }
            }
        });
        let (yielding, node) = (self.yielding(), self.cx.node_of_state());
        code! {
            #header {
                fn __leave<__O: __rt::Observer>(
                    &mut self,
                    ctx: &mut #context,
                    block: __rt::Option<u16>,
                    reason: __rt::Reason,
                    to: __rt::Option<u16>,
                    observer: __O,
                ) {
                    let (from, to) = (#leave, #to);
                    observer.transition(from, __rt::Option::map(to, |state| #node), __rt::Trigger::Replica);
                }

                fn __enter<__O: __rt::Observer>(&mut self, ctx: &mut #context, state: u16, observer: __O) {
                    if let __rt::Some(state) = #entered { #enter; }
                }

                #[inline]
                fn __follow_nested<__O: __rt::Observer>(
                    &mut self,
                    ctx: &mut #context,
                    state: u16,
                    levels: __rt::Levels<'_>,
                    observer: __O,
                ) -> bool {
                    #nested
                    false
                }

                #announce #yielding
            }
        }
    }
}
