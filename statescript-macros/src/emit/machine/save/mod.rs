//! `#[graph(serde)]` on a machine: the way from each entry of a save to its place, and back.

mod code;
mod states;
mod store;

use super::plan::Plan;
use crate::code::Tokens;
use crate::emit::save;
use crate::emit::tokens::{number, only_if};
use code::Saving;

impl Plan<'_> {
    pub(super) fn saving(&self) -> Tokens {
        save::impls(self.cx, "machine", |codecs| {
            let mut saving = Saving::default();
            self.save_leaves(codecs, &mut saving);
            self.save_blocks(codecs, &mut saving);
            self.save_kept(codecs, &mut saving);
            self.save_history(&mut saving);
            self.save_streaks(&mut saving);
            self.save_completion(codecs, &mut saving);
            self.layout(&saving)
        })
    }

    fn layout(&self, saving: &Saving) -> Tokens {
        let Saving {
            lists,
            reads,
            placings,
            loose,
            items,
        } = saving;
        let (cx, slot, slot_name) = (self.cx, self.slot.ty(), self.slot.name());
        let (name, state_enum) = (&cx.item.header.name, &cx.state_enum);
        let vars = cx.applied(&cx.vars_name);
        let [(kept, no_kept), (store, no_store)] =
            [self.slot.kept_field(), self.slot.store_field()].map(|field| {
                field.map_or((code!(()), code!(())), |(field, empty)| (field.ty, empty))
            });
        let nothing_loose = loose.iter().map(|_| code!(__rt::None));
        let [ready, finished, halted] =
            ["Ready", cx.finished_phase(), "Halted"].map(|phase| self.slot.idle(phase));
        let own_kept = only_if(self.slot.keeps(), || code!(__kept: kept,));
        let own_store = only_if(self.has_store, || code!(__store: store,));
        let borrow_store = only_if(self.has_store, || code!(let store = &item.__store;));
        let own_sync = cx.if_replicated(|| code!(__sync: __rt::Ledgers::NEW,));
        let ledgers = cx.if_replicated(|| {
            code! {
                const IS_REPLICATED: bool = true;

                fn ledgers(item: &Self::Item) -> &[__rt::Ledger] { &item.__sync.0 }

                fn ledgers_mut(item: &mut Self::Item) -> &mut [__rt::Ledger] { &mut item.__sync.0 }
            }
        });
        let (states, blocks) = (number(cx.states.len()), number(self.blocks().count()));
        code! {
            type Parts = (#slot, #kept, #store, (#(__rt::Option<#loose>,)*));
            type Notes = __sv::machine::Notes<#states, #blocks>;
            const NO_PARTS: Self::Parts = (#halted, #no_kept, #no_store, (#(#nothing_loose,)*));
            const STATES: &'static [&'static str] = #state_enum::__NAMES;

            #items #ledgers

            fn vars(item: &Self::Item) -> &#vars { &item.__vars }

            fn list<__S: __sv::Sink>(
                item: &Self::Item,
                listing: &mut __sv::machine::Listing<'_, __S>,
            ) -> __rt::Result<(), __S::Error> {
                let slot = &item.__slot;
                #borrow_store #lists
                __rt::Ok(())
            }

            fn read<'__de, __M: __sv::MapAccess<'__de>>(
                (slot, kept, store, loose): &mut Self::Parts,
                entry: &mut __sv::machine::Entry<'_, __M>,
            ) -> __rt::Result<(), __M::Error> {
                use __sv::machine::Subject as __Subject;
                match entry.subject {
                    #reads
                    subject => { entry.bare()?; match subject { #placings _ => {} } }
                }
                __rt::Ok(())
            }

            fn assemble(vars: #vars, (mut slot, kept, store, _): Self::Parts, phase: __rt::Phase) -> Self::Item {
                match phase {
                    __rt::Phase::Ready => slot = #ready,
                    __rt::Phase::Finished => slot = #finished,
                    _ => #slot_name::__set_paused(&mut slot, phase == __rt::Phase::Paused),
                }
                #name { __vars: vars, __slot: slot, #own_kept #own_store #own_sync }
            }
        }
    }
}
