//! `update`, `send` and the schedule of a machine that follows replicas: its hooks without its
//! rules.

use super::Plan;
use crate::analysis::Clock;
use crate::emit::tokens::{ident, match_some, number, only_if};
use crate::ir::NodeId;
use proc_macro2::TokenStream;

impl Plan<'_> {
    pub(super) fn follower_calls(&self) -> TokenStream {
        self.cx.if_replicated(|| {
            let (update, send) = (self.follower_update(), self.follower_send());
            code!(#update #send)
        })
    }

    /// A `match` on `slot` that runs the current state's `arm`, with its `value` and `clock` bound.
    fn in_current_state(
        &self,
        slot: &TokenStream,
        arm: impl Fn(NodeId) -> TokenStream,
    ) -> TokenStream {
        let arms = self.cx.states.iter().filter_map(|&node| {
            let (pattern, arm) = (self.slot.opened(node), arm(node));
            (!arm.is_empty()).then(|| code!(#pattern => { #arm }))
        });
        match_some(slot, arms)
    }

    /// A dispatch method that is ignored unless the machine is running.
    fn while_running(&self, name: &str, extra: &TokenStream, body: &TokenStream) -> TokenStream {
        let body = code! {
            if slot.phase() != __rt::Phase::Running { return __rt::Step::Ignored; }
            #body
        };
        self.method(&ident(name), extra, &self.cx.step_type(), &body)
    }

    fn follower_update(&self) -> TokenStream {
        let item = self.cx.item;
        let own = self.cx.embed().hook(item.update.as_ref(), code!(dt));
        let states = self.in_current_state(&code!(slot), |node| {
            let (is_typed, index) = (self.cx.node(node).is_typed(), number(node));
            let count = only_if(
                self.slot.clock(node) == Clock::Up,
                || code!(clock.count_up(dt);),
            );
            let tick = only_if(is_typed, || code!(value.tick(dt);));
            let nested = only_if(is_typed, || {
                let update = self.step(
                    "update_nested",
                    node,
                    &code!(dt, exact, observer.inside(#index)),
                );
                code!(#update;)
            });
            let hooks = self.update_hooks(node);
            if item.header.options.check_first.is_some() {
                code!(#count #tick #nested #hooks)
            } else {
                code!(#count #tick #hooks #nested)
            }
        });
        self.while_running(
            "__follow_update",
            &code!(dt: __rt::Duration, exact: bool),
            &code!(#own #states __rt::Step::Ran),
        )
    }

    fn follower_send(&self) -> Option<TokenStream> {
        let input = self.cx.input_type()?;
        let states = self.in_current_state(&code!(slot), |node| {
            only_if(self.cx.node(node).is_typed(), || {
                let input = self.cx.types.of_node(node).input(self.cx);
                let index = number(node);
                let receive = self.cx.step("in_follower", "receive", node);
                code! {
                    if #receive(value, ctx, #input, observer.inside(#index)) {
                        return __rt::Step::Ran;
                    }
                }
            })
        });
        Some(self.while_running(
            "__follow_send",
            &code!(input: &#input),
            &code!(#states __rt::Step::Unhandled),
        ))
    }

    /// Statements in the machine's own `__schedule`.
    pub(super) fn follower_schedule(&self) -> TokenStream {
        let own = only_if(self.cx.item.update.is_some(), || {
            code!(if self.__slot.phase() == __rt::Phase::Running {
                schedule.poll();
            })
        });
        let states = self.in_current_state(&code!(&self.__slot), |node| {
            let declaration = self.cx.node(node);
            let inline = only_if(
                declaration.hooks().update.is_some(),
                || code!(schedule.poll();),
            );
            let typed = only_if(declaration.is_typed(), || {
                let schedule = self.cx.step("in_follower", "schedule", node);
                code!(#schedule(value, ctx, schedule);)
            });
            code!(#inline #typed)
        });
        code!(#own #states)
    }
}
