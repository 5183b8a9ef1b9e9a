//! Which states share their methods.
//!
//! In a graph of ordinary size each state is a unit of its own, and all about it is a constant. In
//! a large one, states of one type share methods that take the state's rank, which keeps the build
//! quick.

use super::pool::{Fact, Pool};
use super::storage::Storage;
use crate::emit::Context;
use crate::emit::thresholds::{ONE_BY_ONE, STATES_PER_UNIT, TESTED_IN_TURN};
use crate::emit::tokens::{match_some, number, numbered, only_if};
use crate::ir::NodeId;
use proc_macro2::{Ident, TokenStream};
use quote::ToTokens;

pub struct Unit<'a> {
    index: usize,
    pub pool: &'a Pool,
    pub members: Vec<NodeId>,
    /// Expressions for the state at hand: its rank, its place in the pool, its node, and its
    /// place in the state enum.
    pub rank: TokenStream,
    pub place: TokenStream,
    pub node: TokenStream,
    pub state: TokenStream,
    storage: &'a Storage<'a>,
}

impl Unit<'_> {
    pub fn name(&self, role: &str) -> Ident {
        numbered(role, self.index)
    }

    fn is_group(&self) -> bool {
        self.members.len() > 1
    }

    /// The parameter by which its methods learn the state, if they need one.
    pub fn parameter(&self) -> TokenStream {
        only_if(self.is_group(), || code!(rank: usize,))
    }

    /// The argument for that parameter: the state at hand.
    pub fn argument(&self) -> TokenStream {
        only_if(self.is_group(), || code!(rank,))
    }

    /// The argument for that parameter: `node`.
    pub fn argument_for(&self, node: NodeId) -> TokenStream {
        let rank = number(self.storage.rank(node));
        only_if(self.is_group(), || code!(#rank,))
    }

    /// The statements that `of` gives for the state at hand.
    pub fn each(&self, of: impl Fn(NodeId) -> TokenStream) -> TokenStream {
        if !self.is_group() {
            return of(self.members[0]);
        }
        let arms = self.members.iter().filter_map(|&node| {
            let (rank, statements) = (number(self.storage.rank(node)), of(node));
            (!statements.is_empty()).then(|| code!(#rank => { #statements }))
        });
        match_some(code!(rank), arms)
    }

    /// The expression that `of` gives for the state at hand.
    pub fn select(&self, of: impl Fn(NodeId) -> TokenStream) -> TokenStream {
        let (&last, others) = self.members.split_last().expect("a unit has a state");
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

pub struct Units<'a> {
    cx: &'a Context<'a>,
    storage: &'a Storage<'a>,
    /// In the update order of their first states.
    pub all: Vec<Unit<'a>>,
    /// By node.
    unit_of: Vec<usize>,
}

impl<'a> Units<'a> {
    pub fn new(cx: &'a Context<'a>, storage: &'a Storage<'a>) -> Self {
        let size = if storage.order.len() <= ONE_BY_ONE {
            1
        } else {
            STATES_PER_UNIT
        };
        let mut groups: Vec<Vec<NodeId>> = Vec::new();
        for pool in &storage.pools {
            let (alike, with_params): (Vec<_>, Vec<_>) = pool
                .members
                .iter()
                .partition(|&&node| cx.node(node).params.is_empty());
            groups.extend(
                alike
                    .chunks(size)
                    .chain(with_params.chunks(1))
                    .map(<[NodeId]>::to_vec),
            );
        }
        groups.sort_by_key(|members| storage.rank(members[0]));
        let mut unit_of = vec![0; cx.item.nodes.len()];
        let units = groups.into_iter().enumerate().map(|(index, members)| {
            members.iter().for_each(|&node| unit_of[node] = index);
            let literal = |value: usize| number(value).into_token_stream();
            let (rank, place, node, state) = match members[..] {
                [only] => (
                    literal(storage.rank(only)),
                    storage.place(only),
                    literal(only),
                    literal(cx.state_index(only)),
                ),
                _ => (
                    code!(rank),
                    code!(__PLACES[rank] as usize),
                    code!(__NODES[rank]),
                    code!(__STATES[rank] as usize),
                ),
            };
            Unit {
                index,
                pool: storage.pool(members[0]),
                members,
                rank,
                place,
                node,
                state,
                storage,
            }
        });
        Self {
            cx,
            storage,
            all: units.collect(),
            unit_of,
        }
    }

    pub fn of(&self, node: NodeId) -> &Unit<'a> {
        &self.all[self.unit_of[node]]
    }

    fn has_groups(&self) -> bool {
        self.all.len() < self.storage.order.len()
    }

    /// What the methods of a group look up by rank.
    pub fn tables(&self) -> TokenStream {
        let table = |of: &dyn Fn(NodeId) -> usize| {
            let values = self.storage.order.iter().map(|&node| number(of(node)));
            code!(&[#(#values),*])
        };
        only_if(self.has_groups(), || {
            let addresses = &self.storage.addresses;
            let places = self.storage.if_shared(
                table(&|node| addresses[node].shared_place),
                table(&|node| addresses[node].own_place),
            );
            let nodes = table(&|node| node);
            let states = table(&|node| self.cx.state_index(node));
            let units = table(&|node| self.unit_of[node]);
            code! {
                const __PLACES: &[u16] = #places;
                const __NODES: &[u16] = #nodes;
                const __STATES: &[u16] = #states;
                const __UNITS: &[u16] = #units;
            }
        })
    }

    /// Runs the statements that `of` gives for the unit of the local `rank`.
    pub fn dispatch(&self, of: impl Fn(&Unit) -> TokenStream) -> TokenStream {
        let arms = self.all.iter().filter_map(|unit| {
            let (index, statements) = (number(unit.index), of(unit));
            (!statements.is_empty()).then(|| code!(#index => { #statements }))
        });
        match_some(
            if self.has_groups() {
                code!(__UNITS[rank])
            } else {
                code!(rank)
            },
            arms,
        )
    }

    pub fn are_tested_in_turn(&self) -> bool {
        self.storage.order.len() <= TESTED_IN_TURN
    }

    /// Runs `of` for each state in `set`, in update order. It must not change the set.
    pub fn for_each_in(&self, set: &TokenStream, of: impl Fn(&Unit) -> TokenStream) -> TokenStream {
        self.for_each_of(set, |_| &Fact::Yes, of)
    }

    /// Likewise, for only the states of the pools that are `chosen`.
    pub fn for_each_of(
        &self,
        set: &TokenStream,
        chosen: impl Fn(&Pool) -> &Fact,
        of: impl Fn(&Unit) -> TokenStream,
    ) -> TokenStream {
        self.for_each_with_shortcut(set, chosen, |_| None, of)
    }

    /// Likewise. Where the constant from `needs_no_test` holds, `of` may run for a state that is
    /// not in the set.
    pub fn for_each_with_shortcut(
        &self,
        set: &TokenStream,
        chosen: impl Fn(&Pool) -> &Fact,
        needs_no_test: impl Fn(&Unit) -> Option<TokenStream>,
        of: impl Fn(&Unit) -> TokenStream,
    ) -> TokenStream {
        let of = |unit: &Unit| {
            only_if(chosen(unit.pool).may_hold(), || {
                chosen(unit.pool).then(of(unit))
            })
        };
        if self.are_tested_in_turn() {
            let tests = self.all.iter().map(|unit| {
                let (rank, statements) = (&unit.rank, of(unit));
                let untested = needs_no_test(unit).into_iter();
                only_if(
                    !statements.is_empty(),
                    || code!(if #(#untested ||)* #set.has(#rank) { #statements }),
                )
            });
            return tests.collect();
        }
        let (dispatch, ty) = (self.dispatch(of), self.storage.set_type());
        let among = self.storage.set_of_pools(&chosen);
        only_if(!dispatch.is_empty(), || {
            code! {
                let among: &#ty = &const { #among };
                let mut cursor = __rt::Cursor::new(&#set, among);
                while let __rt::Some(rank) = cursor.next(&#set, among) { #dispatch }
            }
        })
    }

    /// Runs `of` for each state in the set `among` that is still unvisited when its turn comes.
    pub fn for_each_unvisited(
        &self,
        among: &TokenStream,
        of: impl Fn(&Unit) -> TokenStream,
    ) -> TokenStream {
        if self.are_tested_in_turn() {
            return self.for_each_in(&code!(g.unvisited.intersection(#among)), of);
        }
        let dispatch = self.dispatch(of);
        code! {
            while let __rt::Some(rank) = g.unvisited.first_among(#among) {
                g.unvisited.remove(rank);
                #dispatch
            }
        }
    }
}
