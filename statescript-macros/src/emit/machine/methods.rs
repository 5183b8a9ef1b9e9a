//! The public methods that only a machine has.

use super::plan::Plan;
use crate::emit::tokens::only_if;
use proc_macro2::TokenStream;

impl Plan<'_> {
    pub(super) fn methods(&self) -> TokenStream {
        let cx = self.cx;
        let state = &cx.state_enum;
        let jump = self.jump_name();
        let context = &cx.context_type;
        let step = cx.step_type();
        let as_str = code!(::core::convert::AsRef<str>);
        let switched = code!(__rt::Result<(), __rt::SwitchError>);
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
        let active = if self.has_blocks {
            let indices = self.ask_active(&code!(iter()));
            code!(::core::iter::Iterator::map(#indices, |index| #state::ALL[index as usize]))
        } else {
            code!(::core::iter::IntoIterator::into_iter(Self::state(self)))
        };
        let leaf = only_if(self.has_blocks, || {
            let leaf = self.state_at(&self.ask_active(&code!(deepest())));
            code! {
                /// The deepest active state. Among regions, it is the first of those as deep.
                #[inline]
                #[must_use]
                pub fn leaf(&self) -> __rt::Option<#state> { #leaf }
            }
        });
        let replication = self.replica_methods();
        code! {
            /// The current state of the top level, while it is running or paused.
            #[inline]
            #[must_use]
            pub fn state(&self) -> __rt::Option<#state> { #top }

            /// Whether `state` is active.
            #[inline]
            #[must_use]
            pub fn is_active(&self, state: #state) -> bool { __rt::Machine::__is_active(self, state) }

            /// The active states, in declaration order.
            #[inline]
            pub fn active(&self) -> impl ::core::iter::Iterator<Item = #state> { #active }

            #leaf

            /// The tag of the current state.
            #[inline]
            #[must_use]
            pub fn tag(&self) -> __rt::Option<__rt::Tag> {
                match Self::state(self) {
                    __rt::Some(state) => __rt::Some(__rt::checked_tag(state.__tag())),
                    __rt::None => __rt::None,
                }
            }

            /// The tag of the innermost machine's current state.
            #[inline]
            #[must_use]
            pub fn leaf_tag(&self) -> __rt::Option<__rt::Tag> { __rt::leaf_tag(self) }

            #times
            #replication

            /// Forces the transition of a `jump` statement, if it is running.
            #[inline]
            pub fn jump_to(&mut self, ctx: &mut #context, jump: #jump) -> #step {
                Self::jump_with(self, ctx, jump, __rt::Hooks::ALL)
            }

            /// Like `jump_to`, running only the given hooks.
            #[inline]
            pub fn jump_with(
                &mut self,
                ctx: &mut #context,
                jump: #jump,
                hooks: __rt::Hooks,
            ) -> #step {
                __rt::jump(self, ctx, jump, hooks, ())
            }

            /// Forces a transition to `state`, unless that is active.
            ///
            /// # Errors
            ///
            /// If it is not running, or the state has a parameter with no default.
            #[inline]
            pub fn switch_to(&mut self, ctx: &mut #context, state: #state) -> #switched {
                __rt::switch(self, ctx, __rt::Some(state), ())
            }

            /// Like `switch_to`, for the state of this machine that has this whole tag.
            ///
            /// # Errors
            ///
            /// As `switch_to`, or if no state has the tag.
            #[inline]
            pub fn switch_by_tag(&mut self, ctx: &mut #context, tag: impl #as_str) -> #switched {
                __rt::switch(self, ctx, Self::find_by_tag(tag), ())
            }

            /// The state of this machine that has this whole tag.
            #[inline]
            #[must_use]
            pub fn find_by_tag(tag: impl #as_str) -> __rt::Option<#state> {
                <Self as __rt::Machine>::__find_by_tag(::core::convert::AsRef::as_ref(&tag))
            }
        }
    }
}
