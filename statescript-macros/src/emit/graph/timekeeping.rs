//! How the runtime reaches a graph's header, and keeps its lazy states in step with its countdown.

use super::groups::Group;
use super::plan::Plan;
use super::storage::{Borrow, Store, host_field};
use crate::code::{Splice, Tokens};
use crate::emit::thresholds::FEW_ROOMS;
use crate::emit::tokens::{number, only_if};

impl Plan<'_> {
    pub(super) fn nodes_impl(&self) -> Tokens {
        let (generics, _, bounds) = self.cx.item.header.generics.split_for_impl();
        let (nodes, set, exit) = (
            self.storage.ty(),
            self.storage.set_type(),
            &self.cx.exit_type,
        );
        let halts = only_if(self.program.halts, || {
            code!(
                const HALTS: bool = true;
            )
        });
        let defers = only_if(!self.program.deferred_victims.is_empty(), || {
            code!(
                const DEFERS: bool = true;
            )
        });
        let restarts = only_if(self.cx.item.header.options.auto_restart.is_some(), || {
            code!(
                const FINISHED: __rt::Phase = __rt::Phase::Finished;
            )
        });
        let indices = only_if(self.groups.are_shared(), || {
            code!(
                const INDICES: &'static [u16] = __INDICES;
            )
        });
        let forget = only_if(self.wiring.mark_count() > 0, || {
            code!(
                #[inline]
                fn forget_wires(&mut self) {
                    self.marks = __rt::Bits::EMPTY;
                }
            )
        });
        let pools = self
            .storage
            .stores
            .iter()
            .filter(|store| store.capacity.is_some());
        let pools: Vec<_> = pools.map(|store| &store.field).collect();
        let end_pass = only_if(
            !pools.is_empty(),
            || code!(#[inline] fn end_pass(&mut self) { #(__rt::Pool::end_pass(&mut self.#pools);)* }),
        );
        let (phase, lazy) = (self.storage.phase_type(), self.lazy_states());
        code! {
            impl #generics __rt::Nodes for #nodes #bounds {
                type Phase = #phase;
                type Set = #set;
                type Exit = #exit;
                #halts #defers #restarts #indices

                #[inline]
                fn header(&mut self) -> __rt::Header<'_, #phase, #set> {
                    __rt::Header {
                        phase: &mut self.phase,
                        active: &mut self.active,
                        countdown: &mut self.countdown,
                    }
                }

                #forget #end_pass #lazy
            }
        }
    }

    fn lazy_states(&self) -> Tokens {
        let for_each = |of: &dyn Fn(&Group) -> Tokens| {
            (self.groups).for_each_of(&code!(self.active), |store| store.is_lazy(), of)
        };
        let catch_up = for_each(&|group| {
            let rank = &group.rank;
            let call = group.call(
                "catch_up",
                &Borrow::mutable(code!(self)),
                &code!(lag.of(#rank)),
            );
            code!(#call;)
        });
        if catch_up.is_empty() {
            return catch_up;
        }
        let mut lower_due = for_each(&|group| {
            let call = group.call("lower_due", &Borrow::shared(code!(self)), &code!(due));
            code!(#call;)
        });
        let mut catch_up_all = self
            .groups
            .are_tested_in_turn()
            .then(|| self.catch_up_rooms());
        if self.has_crowded_rooms() {
            lower_due = self.storage.if_shared(self.lower_due_by_room(), lower_due);
            catch_up_all.get_or_insert_with(|| {
                let apart = code!(__rt::Nodes::catch_up_active(self, lag));
                self.storage.if_shared(self.catch_up_rooms(), apart)
            });
        }
        let catch_up_all = catch_up_all
            .map(|body| code!(#[inline] fn catch_up_all(&mut self, lag: u64) { #body }));
        let set = self.storage.set_type();
        code! {
            #[inline]
            fn catch_up(&mut self, lag: &__rt::Lag<'_, #set>) { #catch_up }

            #catch_up_all

            #[inline]
            fn lower_due(&self, due: &mut u64) { #lower_due }
        }
    }

    fn lazy_stores(&self) -> impl Iterator<Item = &Store<'_>> {
        let stores = self.storage.stores.iter();
        stores.filter(|store| store.is_lazy().is_some())
    }

    /// Whether the lazy states take turns in a few rooms, so that it pays to go by room.
    fn has_crowded_rooms(&self) -> bool {
        let (mut rooms, mut states) = (0, 0);
        for store in self.lazy_stores() {
            rooms += store.layout.shared_len;
            states += store.layout.members.len();
        }
        rooms <= FEW_ROOMS && states > 2 * rooms
    }

    fn catch_up_rooms(&self) -> Tokens {
        let stores = self.lazy_stores();
        let calls = stores
            .map(|Store { path, field, .. }| code!(#path::catch_up_all(&mut self.#field, lag);));
        let hosts = (0..self.storage.layout.hosts.len()).map(host_field);
        code!(#(#calls)* #(__rt::Host::catch_up_all(&mut self.#hosts, lag);)*)
    }

    fn lower_due_by_room(&self) -> Tokens {
        let mut tests = Tokens::new();
        for store @ Store { layout, field, .. } in self.lazy_stores() {
            for place in 0..layout.shared_len {
                let mut states = layout.members.clone();
                states.retain(|&node| self.storage.layout.addresses[node].shared_place == place);
                let Some(&first) = states.first() else {
                    continue;
                };
                let (place, nodes) = (number(place).tokens(), Borrow::shared(code!(self)));
                let call = match store.capacity {
                    Some(_) => code!(__rt::Pool::lower_due(&self.#field, due)),
                    None => self
                        .storage
                        .call_at(first, &place, "lower_due", &nodes, &code!(due)),
                };
                let states = self.storage.set(states);
                tests.push(code!(if __rt::Bits::meets(&self.active, &#states) { #call; }));
            }
        }
        tests
    }
}
