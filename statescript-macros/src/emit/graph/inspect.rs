//! Reading a graph from outside. Its lazy states are always seen as if they had caught up.

use super::Plan;
use super::pool::{Fact, Pool};
use super::units::Unit;
use crate::emit::tokens::{number, only_if};
use crate::emit::{api, std_traits};
use proc_macro2::TokenStream;

/// The time that the pool's states in the storage `nodes` are behind.
fn lag(pool: &Pool, nodes: &TokenStream) -> TokenStream {
    if pool.is_lazy.may_hold() {
        code!(#nodes.countdown.lag())
    } else {
        code!(0)
    }
}

/// An `Option` of the state at hand, caught up.
pub fn seen(Unit { pool, place, .. }: &Unit, nodes: &TokenStream) -> TokenStream {
    let (field, lag) = (&pool.field, lag(pool, nodes));
    code!(#nodes.#field.seen(#place, #lag))
}

impl Plan<'_> {
    fn for_each_active(&self, of: impl Fn(&Unit) -> TokenStream) -> TokenStream {
        self.units.for_each_in(&code!(self.__nodes.active), of)
    }

    /// An expression for the state at hand, as a variant of the state enum.
    fn state_id(&self, unit: &Unit) -> TokenStream {
        let (state_enum, state) = (&self.cx.state_enum, &unit.state);
        code!((&#state_enum::ALL)[#state])
    }

    pub(super) fn methods(&self) -> TokenStream {
        let state = &self.cx.state_enum;
        let ranks = self
            .cx
            .states
            .iter()
            .map(|&node| number(self.storage.rank(node)));
        code! {
            /// Whether `state` is active.
            #[inline]
            #[must_use]
            pub fn is_active(&self, state: #state) -> bool {
                const RANKS: &[u16] = &[#(#ranks),*];
                self.__nodes.active.has(RANKS[state as usize] as usize)
            }

            /// The active states, in declaration order.
            #[inline]
            pub fn active(&self) -> impl ::core::iter::Iterator<Item = #state> {
                ::core::iter::Iterator::filter(
                    ::core::iter::IntoIterator::into_iter(#state::ALL),
                    |state| self.is_active(*state),
                )
            }
        }
    }

    /// Each accessor is one call to a method of its pool, since a large graph has thousands.
    pub(super) fn views(&self) -> api::Views {
        let mut views = api::Views {
            before_change: code!(self.__nodes.catch_up_all();),
            ..Default::default()
        };
        for &node in self
            .cx
            .states
            .iter()
            .filter(|&&node| self.cx.node(node).has_value())
        {
            let pool = self.storage.pool(node);
            let rank = number(self.storage.rank(node));
            let place = self.storage.place(node);
            let (field, lag) = (&pool.field, lag(pool, &code!(self.0.__nodes)));
            let view =
                code!(self.0.__nodes.#field.view(self.0.__nodes.active.has(#rank), #place, #lag));
            let value =
                code!(self.0.__nodes.#field.value_mut(self.0.__nodes.active.has(#rank), #place));
            views.accessors.push(if self.cx.node(node).is_typed() {
                (node, view, value)
            } else {
                (
                    node,
                    code!(#view.map(|state| &state.0)),
                    code!(#value.map(|state| &mut state.0)),
                )
            });
        }
        views
    }

    pub(super) fn walk(&self) -> TokenStream {
        self.for_each_active(|unit| {
            let Unit { node, place, .. } = unit;
            let field = &unit.pool.field;
            let id = self.state_id(unit);
            let bans = unit.each(|node| self.cx.report_bans(node));
            let inside = only_if(self.cx.node(unit.members[0]).is_typed(), || {
                code! {
                    if let __rt::Some(occupant) = self.__nodes.#field.get(#place) {
                        walker.inside(#node, &occupant.value);
                    }
                }
            });
            code!(walker.state(#node, #id.__tag()); #bans #inside)
        })
    }

    pub(super) fn schedule(&self) -> TokenStream {
        let own = only_if(self.cx.item.update.is_some(), || code!(schedule.poll();));
        let states = self.for_each_active(|unit| {
            let poll = only_if(
                matches!(unit.pool.is_polled, Fact::Yes),
                || code!(schedule.poll();),
            );
            let own = only_if(self.cx.node(unit.members[0]).is_typed(), || {
                let schedule = self.step("schedule", unit);
                let seen = seen(unit, &code!(self.__nodes));
                code!(#schedule(#seen, ctx, schedule);)
            });
            code!(#poll #own)
        });
        code!(if self.__nodes.phase == __rt::Phase::Running { #own #states })
    }

    pub(super) fn std_bodies(&self) -> std_traits::Bodies {
        let (ours, theirs) = (code!(self.__nodes), code!(other.__nodes));
        let debug = self.for_each_active(|unit| {
            let (id, seen) = (self.state_id(unit), seen(unit, &ours));
            code!(if let __rt::Some(seen) = #seen { fields.field(#id.name(), &seen); })
        });
        let compare = self.for_each_active(|unit| {
            let (ours, theirs) = (seen(unit, &ours), seen(unit, &theirs));
            code!(if #ours != #theirs { return false; })
        });
        let hash = self.for_each_active(|unit| {
            let seen = seen(unit, &ours);
            code!(::core::hash::Hash::hash(&#seen, hasher);)
        });
        let header = |nodes: &TokenStream| code!((#nodes.phase, #nodes.active, #nodes.marks));
        let (our_header, their_header) = (header(&ours), header(&theirs));
        let comparison = (
            code!(#our_header == #their_header && { #compare true }),
            code!(::core::hash::Hash::hash(&#our_header, hasher); #hash),
        );
        std_traits::Bodies {
            debug,
            comparison: Some(comparison),
        }
    }
}
