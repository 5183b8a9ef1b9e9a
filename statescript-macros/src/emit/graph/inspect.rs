//! Reading a graph from outside. Its lazy states are always seen as if they had caught up.

use super::groups::Group;
use super::plan::Plan;
use super::storage::Borrow;
use crate::code::{Splice, Tokens};
use crate::emit::item::parts::{StdBodies, Views};
use crate::emit::tokens::{number, only_if};
use crate::lower::graph::Pace;

impl Plan<'_> {
    fn for_each_active(&self, of: impl Fn(&Group) -> Tokens) -> Tokens {
        self.groups.for_each_in(&code!(self.__nodes.active), of)
    }

    pub(super) fn methods(&self) -> Tokens {
        let state = &self.cx.state_enum;
        let ranks = self
            .cx
            .states
            .iter()
            .map(|&node| number(self.storage.rank(node)));
        let rank = match self.cx.states == self.program.order {
            true => code!(state as usize),
            false => {
                code!({ const RANKS: &[u16] = &[#(#ranks),*]; RANKS[state as usize] as usize })
            }
        };
        code! {
            /// Whether `state` is active.
            #[inline]
            #[must_use]
            pub fn is_active(&self, state: #state) -> bool { __rt::Bits::has(&self.__nodes.active, #rank) }

            /// The active states, in declaration order.
            #[inline]
            pub fn active(&self) -> __rt::ActiveAmong<'_, Self, #state> {
                __rt::ActiveAmong::new(self, &#state::ALL, Self::is_active)
            }
        }
    }

    /// Each accessor is one call to a method of its store, since a large graph has thousands.
    pub(super) fn views(&self) -> Views {
        let mut views = Views {
            before_change: code!(__rt::catch_up_all(&mut self.__nodes);),
            ..Views::default()
        };
        let nodes = code!(self.0.__nodes);
        for &node in &self.cx.states {
            let store = self.storage.store(node);
            let (field, lag) = (&store.field, store.lag(&nodes));
            let (rank, place) = (number(self.storage.rank(node)), self.storage.place(node));
            let call = |method, borrow: fn(Tokens) -> Borrow, rest: &Tokens| {
                let rest = code!(&#nodes.active, #rank, #rest);
                (self.storage).call_at(node, &place, method, &borrow(nodes.clone()), &rest)
            };
            let (accessors, view, value) = match store.capacity {
                Some(_) => (
                    &mut views.pools,
                    code!(__rt::Pool::views(&#nodes.#field, #lag)),
                    code!(__rt::Pool::values_mut(&mut #nodes.#field)),
                ),
                None if self.cx.node(node).has_value() => (
                    &mut views.accessors,
                    call("view", Borrow::shared, &store.countdown(&nodes)),
                    call("value_mut", Borrow::mutable, &code!()),
                ),
                None => continue,
            };
            accessors.push((
                node,
                self.unwrapped(node, view, false),
                self.unwrapped(node, value, true),
            ));
        }
        views
    }

    pub(super) fn walk(&self) -> Tokens {
        let tags = self.cx.tags();
        let states = self.for_each_active(|group| {
            let (Group { index, variant, .. }, first) = (group, group.members[0]);
            let tag = match group.is_shared() {
                true => code!(#tags[#variant as usize]),
                false => self.cx.tag_of(first).tokens(),
            };
            let (nodes, rest) = (
                Borrow::shared(code!(self.__nodes)),
                code!(#index, #tag, walker),
            );
            let walk = if group.is_pool() || self.cx.node(first).is_typed() {
                group.call("walk", &nodes, &rest)
            } else {
                code!(walker.state(#index, #tag))
            };
            let bans = group.each(|node| self.cx.report_bans(node));
            code!(#walk; #bans)
        });
        // Nothing else need name the state enum, which rustc would then call unused.
        code!(let _ = #tags; #states)
    }

    pub(super) fn schedule(&self) -> Tokens {
        let poll = code!(__rt::Schedule::poll(schedule););
        let own = self.cx.item.update.as_ref().map(|_| &poll);
        let backlog = only_if(self.cx.item.pull.is_some(), || {
            code!(if self.__nodes.has_backlog {
                __rt::Schedule::at_once(schedule);
            })
        });
        let states = self.for_each_active(|group| {
            let first = group.members[0];
            let poll = (group.store.layout.pace == Pace::Always).then_some(&poll);
            let own = only_if(self.cx.node(first).is_typed(), || {
                let (fit, nodes) = (self.cx.fit(first, &group.store.ty), code!(self.__nodes));
                if group.is_pool() || self.storage.layout.host_of(first).is_some() {
                    let seen = group.seen(&nodes);
                    return code!(__rt::in_graph::schedule_each::<#fit, _>(#seen, ctx, schedule););
                }
                let (field, place, behind) = (&group.store.field, &group.place, group.store.countdown(&nodes));
                code!(__rt::Store::schedule::<#fit, _>(&#nodes.#field, #place, #behind, ctx, schedule);)
            });
            code!(#poll #own)
        });
        code!(if __rt::StoredPhase::is_running(self.__nodes.phase) { #own #backlog #states })
    }

    pub(super) fn std_bodies(&self) -> StdBodies {
        let (ours, theirs, state) = (
            code!(self.__nodes),
            code!(other.__nodes),
            &self.cx.state_enum,
        );
        let debug = self.for_each_active(|group| {
            let (variant, seen) = (&group.variant, group.seen(&ours));
            let name = code!(#state::name(#variant));
            match group.is_pool() {
                true => code!(fields.field(#name, &#seen);),
                false => code!(if let __rt::Some(seen) = #seen { fields.field(#name, &seen); }),
            }
        });
        let compare = self.for_each_active(|group| {
            let (ours, theirs) = (group.seen(&ours), group.seen(&theirs));
            code!(if #ours != #theirs { return false; })
        });
        let hash = self.for_each_active(|group| {
            let seen = group.seen(&ours);
            code!(::core::hash::Hash::hash(&#seen, hasher);)
        });
        let header = |nodes: &Tokens| code!((#nodes.phase, #nodes.active, #nodes.marks));
        let (our_header, their_header) = (header(&ours), header(&theirs));
        let comparison = (
            code!(#our_header == #their_header && { #compare true }),
            code!(::core::hash::Hash::hash(&#our_header, hasher); #hash),
        );
        StdBodies {
            debug,
            comparison: Some(comparison),
        }
    }
}
