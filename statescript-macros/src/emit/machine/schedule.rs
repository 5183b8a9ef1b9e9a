//! When each state of a machine next needs an update.

use super::Plan;
use crate::analysis::Clock;
use crate::emit::mentions::Mentions;
use crate::emit::tokens::{match_some, only_if};
use crate::ir::{Delay, NodeId, NodeKind};
use proc_macro2::TokenStream;

impl Plan<'_> {
    pub(super) fn schedule(&self) -> TokenStream {
        let this = &self.cx.this;
        let context = &self.cx.context_type;
        let slot = self.slot.ty();
        let own = only_if(self.cx.item.update.is_some(), || {
            code!(if slot.phase() == __rt::Phase::Running {
                schedule.poll();
            })
        });
        let arms = self.cx.states.iter().filter_map(|&node| {
            let needs = self.needs(node);
            let pattern = (!needs.is_empty()).then(|| self.slot.opened(node))?;
            Some(code!(#pattern => { #needs }))
        });
        let states = match_some(code!(slot), arms);
        code! {
            #[inline]
            fn __schedule(
                &#this,
                slot: &#slot,
                ctx: __rt::Option<&#context>,
                schedule: &mut __rt::Schedule,
            ) {
                #own
                #states
            }
        }
    }

    fn needs(&self, node: NodeId) -> TokenStream {
        let declaration = self.cx.node(node);
        let mut is_polled = declaration.hooks().update.is_some()
            || matches!(declaration.kind, NodeKind::Inline { check: Some(_), .. });
        let mut needs = only_if(declaration.is_typed(), || {
            let schedule = self.step("schedule", node, &code!(schedule));
            code!(#schedule;)
        });
        let mut may_be_hidden = false;
        for rule in self.rules[node]
            .polled
            .iter()
            .map(|&rule| &self.machine.rules[rule])
        {
            if rule.only_hides_in(node) {
                may_be_hidden = true;
                continue;
            }
            let Some(delay) = &rule.after else {
                is_polled = true;
                continue;
            };
            if let Clock::Down(_) = self.slot.clock(node) {
                needs.extend(code!(schedule.deadline(clock.0);));
                continue;
            }
            let is_certain = rule.guard.is_none() && !(may_be_hidden && rule.is_from_any());
            let method = if is_certain {
                code!(after)
            } else {
                code!(guarded_after)
            };
            let nanos = self.delay(rule, delay);
            needs.extend(match delay {
                Delay::Expr(delay) if Mentions::of(delay).has(&self.cx.item.header.context) => {
                    code! {
                        match ctx {
                            __rt::Some(ctx) => schedule.#method(#nanos, clock.0),
                            __rt::None => schedule.poll(),
                        }
                    }
                }
                _ => code!(schedule.#method(#nanos, clock.0);),
            });
        }
        needs.extend(only_if(is_polled, || code!(schedule.poll();)));
        needs
    }
}
