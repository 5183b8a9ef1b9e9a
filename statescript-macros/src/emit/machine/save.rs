//! `#[graph(serde)]` on a machine: the way from each state's name to its slot, and back.

use super::Plan;
use super::slot::kept_name;
use crate::emit::save::{self, Codecs};
use crate::emit::tokens::{number, only_if};
use crate::ir::NodeId;
use crate::lower::machine::Clock;
use crate::names::plain;
use proc_macro2::TokenStream;

impl Plan<'_> {
    pub(super) fn saving(&self) -> TokenStream {
        if self.options().serde.is_some() && (self.has_store || self.has_blocks) {
            return code!(::core::compile_error!("a machine with these forms cannot be saved yet"););
        }
        save::impls(self.cx, "machine", |codecs| {
            [
                self.current_state(codecs),
                self.kept_states(codecs),
                self.assembly(),
            ]
            .into_iter()
            .collect()
        })
    }

    fn current_state(&self, codecs: &mut Codecs) -> TokenStream {
        let nothing = code!(__sv::Valueless<__rt::Bare<__rt::Never>>);
        let (mut writes, mut reads) = (TokenStream::new(), TokenStream::new());
        for &node in &self.cx.states {
            let declaration = self.cx.node(node);
            let name = plain(&declaration.name);
            let index = number(self.cx.state_index(node));
            let (write, read, codecs) = if declaration.is_typed() {
                let (value, exit) = (codecs.of_state(node), codecs.of_held_exit(node));
                (code!(write_typed), code!(read_typed), code!(#value, #exit))
            } else if declaration.has_fields() {
                (
                    code!(write_inline),
                    code!(read_inline),
                    codecs.of_fields(node),
                )
            } else {
                (code!(write_inline), code!(read_inline), nothing.clone())
            };
            let has_value = declaration.has_value();
            let has_clock = self.slot.clock(node) != Clock::None;
            if has_value || has_clock {
                let bound = [
                    only_if(has_value, || code!(value,)),
                    only_if(has_clock, || code!(clock,)),
                ];
                let pattern = self.slot.either(node, &bound.into_iter().collect());
                let value = if has_value {
                    code!(value)
                } else {
                    code!(&__rt::Blank::BLANK)
                };
                let elapsed = self
                    .turned(node, &code!(*clock))
                    .map_or(code!(__rt::None), |time| code!(__rt::Some(#time)));
                writes.extend(code! {
                    #pattern => __sv::seat::#write::<#codecs, __S>(#name, #value, #elapsed, sink),
                });
            }
            let slot = self.slot.opened(node);
            let clock = self.turned(node, &code!(elapsed));
            let clock = clock.map(|time| code!(let clock = #time;));
            reads.extend(code! {
                #index => __sv::seat::#read::<#codecs, __M>(#name, map).map(
                    |(value, elapsed)| { #clock #slot },
                ),
            });
        }
        let slot = self.slot.ty();
        code! {
            type Slot = #slot;

            fn write_current<__S: __sv::Sink>(
                item: &Self::Item,
                sink: &mut __S,
            ) -> __rt::Result<(), __S::Error> {
                match &item.__slot {
                    #writes
                    slot => slot.__current().map_or(__rt::Ok(()), |state| {
                        __sv::seat::write_inline::<#nothing, __S>(
                            state.name(),
                            &__rt::Blank::BLANK,
                            __rt::None,
                            sink,
                        )
                    }),
                }
            }

            fn read_current<'__de, __M: __sv::MapAccess<'__de>>(
                state: usize,
                map: &mut __M,
            ) -> __rt::Result<#slot, __M::Error> {
                match state { #reads _ => __rt::stub() }
            }
        }
    }

    /// What the state's clock shows when `time` has elapsed, and the other way round.
    fn turned(&self, node: NodeId, time: &TokenStream) -> Option<TokenStream> {
        match self.slot.clock(node) {
            Clock::None => None,
            Clock::Up => Some(time.clone()),
            Clock::Down(total) => Some(code!(__sv::seat::rest_of(#total, #time))),
        }
    }

    fn kept_states(&self, codecs: &mut Codecs) -> TokenStream {
        let mut writes = Vec::new();
        let mut reads = Vec::new();
        let mut tests = Vec::new();
        for node in self
            .cx
            .states
            .iter()
            .copied()
            .filter(|&node| self.slot.is_kept(node))
        {
            let name = plain(&self.cx.node(node).name);
            let index = number(self.cx.state_index(node));
            let (codec, field) = (codecs.of_state(node), kept_name(node));
            writes.push(code! {
                __sv::seat::write_kept::<#codec, __S>(#name, item.__kept.#field.as_ref(), sink)?;
            });
            reads.push(code! {
                #index => kept.#field = __rt::Some(
                    __sv::seat::read_kept::<#codec, __M>(#name, map)?,
                ),
            });
            tests.push(code!(#index => kept.#field.is_some(),));
        }
        let (ty, empty) = (self.slot.kept_field())
            .map_or((code!(()), code!(())), |(field, empty)| (field.ty, empty));
        code! {
            type Kept = #ty;
            const NOTHING_KEPT: #ty = #empty;

            fn write_kept<__S: __sv::Sink>(
                item: &Self::Item,
                sink: &mut __S,
            ) -> __rt::Result<(), __S::Error> {
                #(#writes)*
                __rt::Ok(())
            }

            fn read_kept<'__de, __M: __sv::MapAccess<'__de>>(
                kept: &mut #ty,
                state: usize,
                map: &mut __M,
            ) -> __rt::Result<(), __M::Error> {
                match state { #(#reads)* _ => __sv::skip_value(map)? }
                __rt::Ok(())
            }

            fn is_kept(kept: &#ty, state: usize) -> bool {
                match state { #(#tests)* _ => false }
            }
        }
    }

    fn assembly(&self) -> TokenStream {
        let name = &self.cx.item.header.name;
        let state_enum = &self.cx.state_enum;
        let vars = self.cx.applied(&self.cx.vars_name);
        let [ready, finished, halted] =
            ["Ready", self.cx.finished_phase(), "Halted"].map(|phase| self.slot.idle(phase));
        let kept = only_if(self.slot.keeps(), || code!(__kept: kept,));
        let sync = self.cx.if_replicated(|| code!(__sync: ledger,));
        let ledger = self.cx.if_replicated(|| {
            code!(
                fn ledger(item: &Self::Item) -> __rt::Option<__rt::Ledger> {
                    __rt::Some(item.__sync)
                }
            )
        });
        let typed = self
            .valued_states()
            .filter(|(node, _)| self.cx.node(*node).is_typed());
        let checks = typed.map(|(node, pattern)| {
            let name = plain(&self.cx.node(node).name);
            code!(#pattern => __sv::seat::check(#name, value),)
        });
        code! {
            const STATES: &'static [&'static str] = #state_enum::__NAMES;

            fn vars(item: &Self::Item) -> &#vars { &item.__vars }

            #ledger

            fn check_current(item: &Self::Item) -> __rt::Result<(), __sv::Misplaced> {
                match &item.__slot { #(#checks)* _ => __rt::Ok(()) }
            }

            fn idle(phase: __rt::Phase) -> Self::Slot {
                match phase {
                    __rt::Phase::Ready => #ready,
                    __rt::Phase::Finished => #finished,
                    _ => #halted,
                }
            }

            fn assemble(
                vars: #vars,
                mut slot: Self::Slot,
                is_paused: bool,
                kept: Self::Kept,
                ledger: __rt::Ledger,
            ) -> Self::Item {
                slot.__set_paused(is_paused);
                #name { __vars: vars, __slot: slot, #kept #sync }
            }
        }
    }
}
