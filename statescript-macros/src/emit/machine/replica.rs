//! `#[graph(replicated)]`: what the machine counts as a server, and how it takes a replica.

use super::{Plan, Role, fingerprint};
use crate::emit::Context;
use crate::emit::std_traits::Field;
use crate::emit::tokens::{ident, match_some, number, only_if};
use crate::emit::traits::Bodies;
use crate::ir::{Body, NodeId};
use crate::names::plain;
use proc_macro2::TokenStream;

impl Context<'_> {
    /// `tokens` in a replicated machine, and nothing in any other item.
    pub fn if_replicated(&self, tokens: impl FnOnce() -> TokenStream) -> TokenStream {
        only_if(self.is_replicated(), tokens)
    }

    pub fn is_replicated(&self) -> bool {
        self.item.header.options.replicated.is_some() && matches!(self.item.body, Body::Machine(_))
    }
}

impl Plan<'_> {
    /// The machine's field for its `Ledger`, and its value in a new machine.
    pub(super) fn sync_field(&self) -> Option<(Field, TokenStream)> {
        let runtime = &self.cx.runtime;
        let field = Field::new(ident("__sync"), code!(#runtime::Ledger));
        (self.cx.is_replicated()).then(|| (field, code!(__rt::Ledger::NEW)))
    }

    /// In a dispatch method, a statement that makes this call on the ledger, if there is one.
    pub(super) fn tell_ledger(&self, call: &TokenStream) -> TokenStream {
        self.cx.if_replicated(|| code!(sync.#call;))
    }

    /// Makes the machine's calls count what they change, and keep a follower from its rules.
    pub(super) fn replicating(&self, bodies: Bodies) -> Bodies {
        if !self.cx.is_replicated() {
            return bodies;
        }
        let unless_following = |follower: TokenStream, own: &TokenStream| {
            code! {
                if self.__sync.follows() { #follower } else { #own }
            }
        };
        let Bodies {
            set_paused,
            rewind,
            stop,
            ..
        } = &bodies;
        Bodies {
            set_paused: code! {
                if !self.__sync.follows() && self.__slot.__phase().set_paused(paused) {
                    self.__sync.count_change();
                    #set_paused
                }
            },
            rewind: code!(self.__sync.count_reset(); #rewind),
            stop: code!(self.__sync.stop_following(); #stop),
            update: unless_following(
                self.call_from_item("__follow_update", &code!(dt, exact)),
                &bodies.update,
            ),
            send: unless_following(
                self.call_from_item("__follow_send", &code!(input)),
                &bodies.send,
            ),
            schedule: unless_following(self.call_schedule(Role::Follower), &bodies.schedule),
            ..bodies
        }
    }

    pub(super) fn replica_methods(&self) -> TokenStream {
        let context = &self.cx.context_type;
        self.cx.if_replicated(|| {
            code! {
                /// Which states it is in, for a client to `apply`.
                #[inline]
                #[must_use]
                pub fn replica(&self) -> __rt::Replica { __rt::replica(self) }

                /// Brings it in line with a server's `replica`, and returns whether that changed
                /// anything. A repeated or older replica changes nothing.
                ///
                /// From then on it follows: it takes no rule by itself, until it is stopped or
                /// reset.
                ///
                /// # Errors
                ///
                /// If the replica does not fit this machine's definition. Nothing is changed then.
                #[inline]
                pub fn apply(
                    &mut self,
                    ctx: &mut #context,
                    replica: &__rt::Replica,
                ) -> __rt::Result<bool, __rt::ReplicaError> {
                    __rt::apply(self, ctx, replica, ())
                }

                /// Whether it has applied a replica, and has not been stopped or reset since.
                #[inline]
                #[must_use]
                pub fn is_following(&self) -> bool { self.__sync.follows() }
            }
        })
    }

    pub(super) fn replica_impls(&self) -> TokenStream {
        self.cx.if_replicated(|| {
            if self.has_blocks {
                return code!(::core::compile_error!("a machine with blocks cannot be replicated yet"););
            }
            let replicated = self.replicated_impl();
            let follow = self.follow_impl();
            code!(#replicated #follow)
        })
    }

    fn typed_states(&self) -> impl Iterator<Item = NodeId> {
        let states = self.cx.states.iter().copied();
        states.filter(|&node| self.cx.node(node).is_typed())
    }

    fn shape(&self) -> TokenStream {
        let states = self.cx.states.iter().map(|&node| {
            if self.cx.node(node).is_typed() {
                let ty = &self.cx.types.of_node(node).name;
                code!(<#ty as __rt::MayReplicate>::SHAPE)
            } else {
                code!(__rt::None)
            }
        });
        let name = plain(&self.cx.item.header.name);
        let is_timed = self.is_timed();
        let hash = (self
            .cx
            .if_sound(|| fingerprint::of(self.cx.item, self.machine)))
        .unwrap_or_default();
        code!(&__rt::Shape::new(#name, #hash, #is_timed, &[#(#states),*]))
    }

    fn replicated_impl(&self) -> TokenStream {
        let header = self.cx.impl_trait(&code!(__rt::Replicated));
        let shape = self.shape();
        let halted = self.slot.idle("Halted");
        let time = self.time_if_timed();
        let clocks = self.cx.states.iter().filter(|_| self.is_timed());
        let clocks = clocks.map(|&node| {
            let own = only_if(
                self.cx.node(node).is_typed(),
                || code!(value.set_time(time);),
            );
            let pattern = self.slot.opened(node);
            code!(#pattern => { *clock = time; #own })
        });
        let set_time = match_some(code!(&mut self.__slot), clocks);
        let nested = self.typed_states().map(|node| {
            let pattern = self.slot.either(node, &code!(value,));
            code!(#pattern => __rt::MayReplicate::__visit_levels(&value.value, visit),)
        });
        let visit_nested = match_some(code!(&self.__slot), nested);
        code! {
            #header {
                const OWN_SHAPE: &'static __rt::Shape = #shape;

                #[inline]
                fn __ledger(&self) -> &__rt::Ledger { &self.__sync }

                #[inline]
                fn __ledger_mut(&mut self) -> &mut __rt::Ledger { &mut self.__sync }

                #[inline]
                fn __state_index(&self) -> __rt::Option<u16> {
                    self.__slot.__current().map(|state| state as u16)
                }

                #[inline]
                fn __time(&self) -> __rt::Option<__rt::Nanos> { #time }

                #[inline]
                fn __set_time(&mut self, time: __rt::Nanos) { #set_time }

                #[inline]
                fn __set_status(&mut self, status: __rt::Status) {
                    match status {
                        __rt::Status::Halted => self.__slot = #halted,
                        _ => self.__slot.__set_paused(status == __rt::Status::Paused),
                    }
                }

                #[inline]
                fn __visit_nested<__V>(&self, visit: &mut __V)
                where
                    __V: ::core::ops::FnMut(__rt::Level, &__rt::Ledger),
                {
                    #visit_nested
                }
            }
        }
    }

    fn follow_impl(&self) -> TokenStream {
        let (context, state) = (&self.cx.context_type, &self.cx.state_enum);
        let header = self.cx.impl_trait(&code!(__rt::Follow<#context>));
        let leave = self.call_from_item("__empty", &code!(reason, true));
        let enter = self.call_from_item("__reach", &code!(state));
        let nested = self.typed_states().map(|node| {
            let pattern = self.slot.running(node, &code!(value,));
            let index = number(node);
            let follow = self.cx.step("in_follower", "follow_nested", node);
            code!(#pattern => return #follow(value, ctx, levels, observer.inside(#index)),)
        });
        let nested = match_some(code!(&mut self.__slot), nested);
        let announce = only_if(self.machine.on_change.is_some(), || {
            code!(self.__vars.__on_change(ctx, from, self.__slot.__current()))
        });
        code! {
            #header {
                fn __move<__O: __rt::Observer>(
                    &mut self,
                    ctx: &mut #context,
                    reason: __rt::Reason,
                    to: __rt::Option<u16>,
                    observer: __O,
                ) {
                    let (from, _) = #leave;
                    let to = to.and_then(|index| #state::__at(index as usize));
                    observer.transition(from, to.map(#state::__node), __rt::Trigger::Replica);
                    if let __rt::Some(state) = to { #enter; }
                }

                #[inline]
                fn __follow_nested<__O: __rt::Observer>(
                    &mut self,
                    ctx: &mut #context,
                    levels: __rt::Levels<'_>,
                    observer: __O,
                ) -> bool {
                    #nested
                    false
                }

                #[inline]
                fn __announce(&mut self, ctx: &mut #context, from: __rt::Option<#state>) {
                    #announce
                }
            }
        }
    }
}
