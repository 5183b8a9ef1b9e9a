//! Code for the state at hand, and code for each of a set of states.
//!
//! In a graph of ordinary size each state is a group of its own, and all about it is a constant. In
//! a large one, states of one type share code that takes the local `rank`, which keeps the build
//! quick.

use super::storage::{Borrow, Storage, Store};
use crate::code::{Splice, Tokens};
use crate::emit::context::Context;
use crate::emit::thresholds::TESTED_IN_TURN;
use crate::emit::tokens::{ident, match_some, number, only_if};
use crate::ir::NodeId;
use crate::names::plain;
use proc_macro2::Ident;

/// What a state may have, in the order of the bits in the runtime's `engine/graph/address.rs`.
const PARTS: [&str; 17] = [
    "type",
    "fields",
    "enter",
    "update",
    "check",
    "exit",
    "reading_exit",
    "owned",
    "on_activate",
    "on_deactivate",
    "on_abort",
    "fire",
    "disable_common",
    "disable_own",
    "deferring_wires",
    "deferred_abort",
    "borrower",
];

pub struct Group<'a> {
    pub store: &'a Store<'a>,
    pub members: &'a [NodeId],
    /// The type of its states' addresses.
    pub address_type: Ident,
    /// Expressions for the state at hand: its rank, its place in the store, its index among the
    /// nodes, and its variant of the state enum.
    pub rank: Tokens,
    pub place: Tokens,
    pub index: Tokens,
    pub variant: Tokens,
    storage: &'a Storage<'a>,
}

impl Group<'_> {
    pub fn is_shared(&self) -> bool {
        self.members.len() > 1
    }

    pub fn is_pool(&self) -> bool {
        self.store.capacity.is_some()
    }

    /// Declares the type of its addresses, which says that it has these `parts`.
    pub fn declare_address<'p>(&self, parts: impl Iterator<Item = &'p str>) -> Tokens {
        let (name, rank, index) = (&self.address_type, &self.rank, &self.index);
        let (mut has, mut doc) = (0, "It has:".to_owned());
        for part in parts {
            has |= 1
                << PARTS
                    .iter()
                    .position(|known| *known == part)
                    .expect("it is a part");
            doc = doc + " " + part;
        }
        // rustc would work out an expression again at each use of the type.
        let has = number(has);
        let group = number(self.storage.layout.addresses[self.members[0]].group);
        let ty = match (self.is_shared(), self.is_pool()) {
            (true, _) => code!(Member<#group, #has>),
            (_, true) => code!(Instance<#rank, #index, #has>),
            _ => code!(Single<#rank, #index, #has>),
        };
        code!(#[doc = #doc] type #name = __rt::#ty;)
    }

    /// The address of the state at hand, or of a pool's oldest instance.
    pub fn address(&self) -> Tokens {
        self.address_at(&self.rank)
    }

    pub fn address_of(&self, node: NodeId) -> Tokens {
        self.address_at(&number(self.storage.rank(node)).tokens())
    }

    fn address_at(&self, rank: &Tokens) -> Tokens {
        let ty = &self.address_type;
        let shared = only_if(self.is_shared(), || code!(rank: #rank));
        let pool = only_if(self.is_pool(), || code!(instance: 0));
        code!(#ty { #shared #pool })
    }

    /// A parameter for the address, which makes its state the one at hand.
    pub fn parameter(&self) -> Tokens {
        let ty = &self.address_type;
        match self.is_shared() {
            true => code!(#ty { rank }: #ty),
            false => code!(node: #ty),
        }
    }

    pub fn room(&self, borrow: &Borrow) -> Tokens {
        self.storage.room(self.members[0], &self.place, borrow)
    }

    /// Calls a method of the room of the state at hand, or of the pool.
    pub fn call(&self, method: &str, borrow: &Borrow, rest: &Tokens) -> Tokens {
        if !self.is_pool() {
            return (self.storage).call_at(self.members[0], &self.place, method, borrow, rest);
        }
        let (method, pool) = (ident(method), borrow.of_field(&self.store.field));
        code!(__rt::Pool::#method(#pool, #rest))
    }

    /// The state at hand in the storage `nodes`, caught up: an `Option`, or a pool's instances.
    pub fn seen(&self, nodes: &Tokens) -> Tokens {
        let method = if self.is_pool() { "all_seen" } else { "seen" };
        self.call(
            method,
            &Borrow::shared(nodes.clone()),
            &self.store.lag(nodes),
        )
    }

    /// The statements that `of` gives for the state at hand.
    pub fn each(&self, of: impl Fn(NodeId) -> Tokens) -> Tokens {
        if !self.is_shared() {
            return of(self.members[0]);
        }
        let arms = self.members.iter().filter_map(|&node| {
            let (rank, statements) = (number(self.storage.rank(node)), of(node));
            (!statements.is_empty()).then(|| code!(#rank => { #statements }))
        });
        match_some(code!(rank), arms)
    }

    /// The expression that `of` gives for the state at hand.
    pub fn select(&self, of: impl Fn(NodeId) -> Tokens) -> Tokens {
        let (&last, others) = self.members.split_last().expect("a group has a state");
        let ranks = others.iter().map(|&node| number(self.storage.rank(node)));
        let values = others.iter().map(|&node| of(node));
        let last = of(last);
        if others.is_empty() {
            last
        } else {
            code!(match rank { #(#ranks => #values,)* _ => #last })
        }
    }
}

pub struct Groups<'a> {
    cx: &'a Context<'a>,
    storage: &'a Storage<'a>,
    order: &'a [NodeId],
    /// In the order of their first visits.
    pub all: Vec<Group<'a>>,
}

impl<'a> Groups<'a> {
    pub fn new(cx: &'a Context<'a>, storage: &'a Storage<'a>, order: &'a [NodeId]) -> Self {
        let groups = storage.layout.groups.iter().map(|members| {
            let literal = |value: usize| number(value).tokens();
            let (first, state_enum) = (members[0], &cx.state_enum);
            let (kind, rank, place, index, variant) = match members.len() {
                1 => (
                    "state",
                    literal(storage.rank(first)),
                    storage.place(first),
                    literal(first),
                    cx.state_variant(first),
                ),
                _ => (
                    "states_like",
                    code!(rank),
                    code!(__PLACES[rank] as usize),
                    code!(__INDICES[rank]),
                    code!((&#state_enum::ALL)[__VARIANTS[rank] as usize]),
                ),
            };
            Group {
                store: storage.store(first),
                members,
                address_type: ident(&format!("__{kind}_{}", plain(&cx.node(first).name))),
                rank,
                place,
                index,
                variant,
                storage,
            }
        });
        Self {
            cx,
            storage,
            order,
            all: groups.collect(),
        }
    }

    pub fn of(&self, node: NodeId) -> &Group<'a> {
        &self.all[self.storage.layout.addresses[node].group]
    }

    pub fn address(&self, node: NodeId) -> Tokens {
        self.of(node).address_of(node)
    }

    pub fn are_shared(&self) -> bool {
        self.all.len() < self.order.len()
    }

    /// What shared code looks up by rank.
    pub fn tables(&self) -> Tokens {
        let table = |of: &dyn Fn(NodeId) -> usize| {
            let values = self.order.iter().map(|&node| number(of(node)));
            code!(&[#(#values),*])
        };
        only_if(self.are_shared(), || {
            let addresses = &self.storage.layout.addresses;
            let places = self.storage.if_shared(
                table(&|node| addresses[node].shared_place),
                table(&|node| addresses[node].own_place),
            );
            let indices = table(&|node| node);
            let variants = table(&|node| self.cx.state_index(node));
            let groups = table(&|node| addresses[node].group);
            code! {
                const __PLACES: &[u16] = #places;
                const __INDICES: &[u16] = #indices;
                const __VARIANTS: &[u16] = #variants;
                const __GROUPS: &[u16] = #groups;
            }
        })
    }

    /// Runs the statements that `of` gives for the group of the local `rank`.
    pub fn dispatch(&self, of: impl Fn(&Group) -> Tokens) -> Tokens {
        let arms = self.all.iter().enumerate().filter_map(|(at, group)| {
            let (at, statements) = (number(at), of(group));
            (!statements.is_empty()).then(|| code!(#at => { #statements }))
        });
        match self.are_shared() {
            true => match_some(code!(__GROUPS[rank]), arms),
            false => match_some(code!(rank), arms),
        }
    }

    pub fn are_tested_in_turn(&self) -> bool {
        self.order.len() <= TESTED_IN_TURN
    }

    /// Runs `of` for each state in turn that passes its `test`.
    pub fn in_turn(
        &self,
        test: impl Fn(&Group) -> Tokens,
        of: impl Fn(&Group) -> Tokens,
    ) -> Tokens {
        let tests = self.all.iter().map(|group| {
            let (test, statements) = (test(group), of(group));
            only_if(!statements.is_empty(), || code!(if #test { #statements }))
        });
        tests.collect()
    }

    /// Runs `of` for each state in `set`, in order. It must not change the set.
    pub fn for_each_in(&self, set: &Tokens, of: impl Fn(&Group) -> Tokens) -> Tokens {
        self.for_each_of(set, |_| Some(code!(true)), of)
    }

    /// Likewise. It skips the stores for which `chosen` gives nothing, and may skip those for which
    /// it gives a constant that is false.
    pub fn for_each_of(
        &self,
        set: &Tokens,
        chosen: impl Fn(&Store) -> Option<Tokens>,
        of: impl Fn(&Group) -> Tokens,
    ) -> Tokens {
        let of = |group: &Group| only_if(chosen(group.store).is_some(), || of(group));
        if self.are_tested_in_turn() {
            return self.in_turn(
                |Group { rank, .. }| code!(__rt::Bits::has(&#set, #rank)),
                of,
            );
        }
        let (dispatch, ty) = (self.dispatch(of), self.storage.set_type());
        let among = self.storage.set_of_stores(&chosen);
        only_if(!dispatch.is_empty(), || {
            code! {
                let among: &#ty = &const { #among };
                let cursor = &mut __rt::Cursor::new(&#set, among);
                while let __rt::Some(rank) = __rt::Cursor::next(cursor, &#set, among) { #dispatch }
            }
        })
    }

    /// Runs `of` for each state in the local `among` that is still unvisited when its turn comes.
    pub fn for_each_unvisited(&self, of: impl Fn(&Group) -> Tokens) -> Tokens {
        if self.are_tested_in_turn() {
            return self.in_turn(
                |Group { rank, .. }| code!(pass.awaits_turn(#rank, among)),
                of,
            );
        }
        self.look_up_unvisited(of)
    }

    /// Likewise, without testing each in turn.
    pub fn look_up_unvisited(&self, of: impl Fn(&Group) -> Tokens) -> Tokens {
        let dispatch = self.dispatch(of);
        code!(while let __rt::Some(rank) = pass.next_turn(among) { #dispatch })
    }
}

#[cfg(test)]
mod tests {
    use super::PARTS;

    #[test]
    fn the_runtime_gives_each_part_the_same_bit() {
        let runtime = include_str!("../../../../statescript/src/engine/graph/address.rs");
        for (bit, part) in PARTS.into_iter().enumerate() {
            let line = format!(" HAS_{} = {bit};", part.to_uppercase());
            assert!(runtime.contains(&line), "{line}");
        }
    }
}
