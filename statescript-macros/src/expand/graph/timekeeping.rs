//! Keeping the lazy states and the graph's one countdown in step.
//!
//! While the countdown runs, the lazy states are behind by its lag. Whatever starts, reads or changes
//! one first stops it and lets them catch up, and the end of the pass sets it again.

use super::Plan;
use super::storage::Pool;
use super::units::Unit;
use proc_macro2::TokenStream;

impl Plan<'_> {
    /// Brings the lazy states up to date in a pass, before one of this pool is touched.
    pub(super) fn catch_up_for(pool: &Pool) -> TokenStream {
        pool.is_lazy
            .then(code!(g.nodes.catch_up(&g.unvisited, g.owed);))
    }

    fn for_each_lazy(&self, of: impl Fn(&Unit) -> TokenStream) -> TokenStream {
        self.units
            .for_each_in(&code!(self.active), |unit| unit.pool.is_lazy.then(of(unit)))
    }

    /// The methods of the storage.
    pub(super) fn timekeeping(&self) -> TokenStream {
        let catch_up = self.for_each_lazy(|Unit { rank, place, pool: Pool { field, .. }, .. }| {
            code!(self.#field.catch_up(#place, if unvisited.has(#rank) { lag - owed } else { lag });)
        });
        let earliest = self.for_each_lazy(
            |Unit {
                 place,
                 pool: Pool { field, .. },
                 ..
             }| code!(due = ::core::cmp::min(due, self.#field.due(#place));),
        );
        let (header, set) = (self.storage.impl_header(), self.storage.set_type());
        code! {
            #header {
                #[inline]
                fn catch_up(&mut self, unvisited: &#set, owed: u64) {
                    let lag = self.countdown.stop();
                    if lag != 0 { #catch_up }
                }

                #[inline]
                fn set_countdown(&mut self) {
                    if self.countdown.is_stopped() {
                        let mut due = u64::MAX;
                        #earliest
                        self.countdown.set(due);
                    }
                }

                #[inline]
                fn halt(&mut self, phase: __rt::Phase) {
                    (self.phase, self.marks, self.countdown) = (phase, __rt::Bits::EMPTY, __rt::Countdown::STOPPED);
                }

                #[inline]
                fn set_paused(&mut self, paused: bool) {
                    if self.phase.set_paused(paused) { self.catch_up(&__rt::Bits::EMPTY, 0); }
                }
            }
        }
    }
}
