//! `Replicated`: how the runtime reads a machine's levels, and sets its time and status.

use super::fingerprint;
use crate::code::Tokens;
use crate::emit::machine::plan::Plan;
use crate::emit::tokens::{match_some, only_if};
use crate::ir::NodeId;
use crate::names::plain;

impl Plan<'_> {
    pub(super) fn typed_states(&self) -> impl Iterator<Item = NodeId> {
        let states = self.cx.states.iter().copied();
        states.filter(|&node| self.cx.node(node).is_typed())
    }

    fn shape(&self) -> Tokens {
        let states = self.cx.states.iter().map(|&node| {
            if self.cx.node(node).is_typed() {
                let ty = &self.cx.types.of_node(node).name;
                code!(<#ty as __rt::MayReplicate>::SHAPE)
            } else {
                code!(__rt::None)
            }
        });
        let name = plain(&self.cx.item.header.name);
        let (is_timed, hierarchy) = (self.is_timed(), self.hierarchy());
        let hash = (self.cx).if_sound(|| fingerprint::of(self.cx.item, self.machine));
        let hash = hash.unwrap_or_default();
        code!(&__rt::Shape::new(#name, #hash, #is_timed, &[#(#states),*], #hierarchy))
    }

    /// The body of `__set_time`. A timed machine has a clock in every state.
    fn set_time(&self) -> Tokens {
        let arms = self.cx.states.iter().map(|&node| {
            let (declaration, state) = (self.cx.node(node), self.state_number(node));
            let clock = self.slot.time(node);
            let store = only_if(self.has_store, || code!(let store = &mut self.__store;));
            if declaration.is_block() {
                return code!(#state => { #store #clock = time; });
            }
            let own = only_if(
                declaration.is_typed(),
                || code!(__rt::TypedState::set_time(value, time);),
            );
            let (pattern, lane) = (
                self.slot.opened(node),
                self.slot.lane(Some(node), &code!(&mut)),
            );
            code! {
                #state => {
                    let slot = &mut self.__slot;
                    #store
                    if let #pattern = #lane { #clock = time; #own }
                }
            }
        });
        match_some(code!(state), arms)
    }

    pub(super) fn replicated_impl(&self) -> Tokens {
        let header = self.cx.impl_trait(&code!(__rt::Replicated));
        let (shape, halted) = (self.shape(), self.slot.idle("Halted"));
        let child = if self.has_blocks {
            self.ask_active(&code!(child_of(block)))
        } else {
            self.top_index()
        };
        let time = only_if(self.is_timed(), || {
            let storage = self.borrow_storage();
            let state = self.cx.state_at(&code!(__rt::Some(state)));
            let (time, set_time) = (self.time_in(), self.set_time());
            code! {
                #[inline]
                fn __time(&self, state: u16) -> __rt::Option<__rt::Nanos> {
                    #storage
                    let state = #state?;
                    __rt::Some(#time)
                }

                #[inline]
                fn __set_time(&mut self, state: u16, time: __rt::Nanos) { #set_time }
            }
        });
        let nested = self.typed_states().map(|node| {
            let (state, pattern) = (self.state_number(node), self.slot.either(node, &code!(value,)));
            let lane = self.slot.holder_in(&code!(self), node);
            code!(#state => if let #pattern = &#lane { __rt::MayReplicate::__visit_levels(&value.value, visit) },)
        });
        let visit_nested = match_some(code!(state), nested);
        code! {
            #header {
                const OWN_SHAPE: &'static __rt::Shape = #shape;

                #[inline]
                fn __ledgers(&self) -> &[__rt::Ledger] { &self.__sync.0 }

                #[inline]
                fn __ledgers_mut(&mut self) -> &mut [__rt::Ledger] { &mut self.__sync.0 }

                #[inline]
                fn __child(&self, block: __rt::Option<u16>) -> __rt::Option<u16> { #child }

                #time

                #[inline]
                fn __set_status(&mut self, status: __rt::Status) {
                    match status {
                        __rt::Status::Halted => self.__slot = #halted,
                        _ => self.__slot.__set_paused(status == __rt::Status::Paused),
                    }
                }

                #[inline]
                fn __visit_nested<__V>(&self, state: u16, visit: &mut __V)
                where
                    __V: ::core::ops::FnMut(__rt::Level, &__rt::Ledger),
                {
                    #visit_nested
                }
            }
        }
    }
}
