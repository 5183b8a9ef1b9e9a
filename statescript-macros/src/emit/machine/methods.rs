//! The public methods that only a machine has.

use super::plan::Plan;
use crate::code::Tokens;
use crate::emit::tokens::only_if;

impl Plan<'_> {
    pub(super) fn methods(&self) -> Tokens {
        let cx = self.cx;
        let state = &cx.state_enum;
        let jump = self.jump_name();
        let context = &cx.context_type;
        let exit = &cx.exit_type;
        let times = only_if(self.is_timed(), || {
            let time = self.time_in_state();
            code! {
                /// The time since the current state was entered, or zero if there is none.
                #[inline]
                #[must_use]
                pub fn time_in_state(&self) -> __rt::Duration { __rt::Nanos::duration(#time) }

                /// The time in state of the innermost timed machine.
                #[inline]
                #[must_use]
                pub fn leaf_time(&self) -> __rt::Duration { __rt::leaf_time(self) }
            }
        });
        let top = self.top_state();
        let (iterator, active) = if self.has_blocks {
            let indices = self.ask_active(&code!(iter()));
            (
                code!(impl ::core::iter::Iterator<Item = #state>),
                code!(::core::iter::Iterator::map(#indices, |index| #state::ALL[index as usize])),
            )
        } else {
            (
                code!(::core::option::IntoIter<#state>),
                code!(__rt::current_as_iterator(self)),
            )
        };
        let leaf = only_if(self.has_blocks, || {
            let leaf = self.cx.state_at(&self.ask_active(&code!(deepest())));
            code! {
                /// The deepest active state. Among regions, it is the first of those as deep.
                #[inline]
                #[must_use]
                pub fn leaf(&self) -> __rt::Option<#state> { #leaf }
            }
        });
        let jumps = match self.machine.jumps.is_empty() {
            true => code!(arms: {}),
            false => code!(observer: ()),
        };
        let replication = self.replica_methods();
        code! {
            /// The current state of the top level, while it is running or paused.
            #[inline]
            #[must_use]
            pub fn state(&self) -> __rt::Option<#state> { #top }

            /// The active states, in declaration order.
            #[inline]
            pub fn active(&self) -> #iterator { #active }

            #leaf

            #times
            #replication

            __rt::machine_methods! { context: #context, exit: #exit, state: #state, jump: #jump, #jumps }
        }
    }
}
