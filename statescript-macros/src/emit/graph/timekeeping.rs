//! Keeping the lazy states and the graph's one countdown in step.
//!
//! While the countdown runs, the lazy states are behind by its lag. Whatever starts, reads or
//! changes one first stops it and lets them catch up, and the end of the pass sets it again.

use super::Plan;
use super::pool::Pool;
use super::units::Unit;
use proc_macro2::TokenStream;

impl Plan<'_> {
    /// Brings the lazy states up to date in a pass, before one of this pool is touched.
    pub(super) fn catch_up_for(pool: &Pool) -> TokenStream {
        pool.is_lazy
            .then(code!(g.nodes.catch_up(&g.unvisited, g.owed);))
    }

    /// Lowers the local `due` to when the state at hand is next due, if it is lazy.
    pub(super) fn note_due(Unit { pool, place, .. }: &Unit, nodes: &TokenStream) -> TokenStream {
        let field = &pool.field;
        pool.is_lazy
            .then(code!(due = ::core::cmp::min(due, #nodes.#field.due(#place));))
    }

    fn for_each_lazy(&self, of: impl Fn(&Unit) -> TokenStream) -> TokenStream {
        self.units
            .for_each_of(&code!(self.active), |pool| &pool.is_lazy, of)
    }

    /// The methods of the storage.
    pub(super) fn timekeeping(&self) -> TokenStream {
        let catch_up = self.for_each_lazy(|Unit { rank, place, pool: Pool { field, .. }, .. }| {
            code! {
                self.#field.catch_up(#place, if unvisited.has(#rank) { lag - owed } else { lag });
            }
        });
        let earliest = self.for_each_lazy(|unit| Self::note_due(unit, &code!(self)));
        // With few places, it is quicker not to ask which of them are in use.
        let catch_up_all = if self.units.are_tested_in_turn() {
            let pools = self.storage.pools.iter();
            pools
                .map(|Pool { field, is_lazy, .. }| {
                    is_lazy.then(code!(self.#field.catch_up_all(lag);))
                })
                .collect()
        } else {
            self.for_each_lazy(
                |Unit {
                     place,
                     pool: Pool { field, .. },
                     ..
                 }| code!(self.#field.catch_up(#place, lag);),
            )
        };
        let header = self.storage.impl_header();
        let set = self.storage.set_type();
        code! {
            #header {
                #[inline]
                fn catch_up(&mut self, unvisited: &#set, owed: u64) {
                    let lag = self.countdown.stop();
                    if lag != 0 { #catch_up }
                }

                #[inline]
                fn catch_up_all(&mut self) {
                    let lag = self.countdown.stop();
                    #catch_up_all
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
                    self.phase = phase;
                    self.marks = __rt::Bits::EMPTY;
                    self.countdown = __rt::Countdown::STOPPED;
                }

                #[inline]
                fn set_paused(&mut self, paused: bool) {
                    if self.phase.set_paused(paused) { self.catch_up_all(); }
                }
            }
        }
    }
}
