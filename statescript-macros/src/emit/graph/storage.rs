//! The struct that holds a graph's status and its states.

use super::pool::{Fact, Pool, new_pool, pool_key};
use crate::analysis::{Sharing, Wiring};
use crate::emit::Context;
use crate::emit::context::{hidden_name, is_generic};
use crate::emit::derive::set_type;
use crate::emit::std_traits::{self, Field};
use crate::emit::tokens::{ident, number, only_if};
use crate::ir::{NodeId, OwnPort};
use proc_macro2::{Ident, Literal, TokenStream};
use quote::ToTokens;
use std::collections::{BTreeSet, HashMap};

/// Where a state is found.
#[derive(Clone, Copy, Default)]
pub struct Address {
    rank: usize,
    pool: usize,
    pub own_place: usize,
    pub shared_place: usize,
}

pub struct Storage<'a> {
    cx: &'a Context<'a>,
    name: Ident,
    /// The states in update order. A state's index here is its rank, and its bit in every set.
    pub order: Vec<NodeId>,
    pub pools: Vec<Pool>,
    /// By node.
    pub addresses: Vec<Address>,
    /// The types whose port `Done` the sharing takes for an exit.
    assumed: BTreeSet<usize>,
    marks: usize,
    pub sharing: Sharing,
}

impl<'a> Storage<'a> {
    pub fn new(cx: &'a Context<'a>, wiring: &Wiring) -> Self {
        let order = wiring.update_order();
        let mut addresses = vec![Address::default(); cx.item.nodes.len()];
        let (mut pools, mut indices) = (Vec::<Pool>::new(), HashMap::new());
        for (rank, &node) in order.iter().enumerate() {
            let pool = *indices.entry(pool_key(cx, node)).or_insert(pools.len());
            if pool == pools.len() {
                pools.push(new_pool(cx, node, pool));
            }
            let place = pools[pool].members.len();
            addresses[node] = Address {
                rank,
                pool,
                own_place: place,
                shared_place: place,
            };
            pools[pool].members.push(node);
            pools[pool].shared_len += 1;
        }

        // Only rustc can tell an exit from an event. `Done` nearly always is one, so a constant
        // checks that guess, and if it is wrong each state gets a place of its own.
        let mut assumed = BTreeSet::new();
        let sharing = Sharing::of(wiring, |node, port| match (port, cx.types.get(node)) {
            (OwnPort::Index(..), _) | (_, None) => false,
            (OwnPort::Named(name, None), Some(ty)) if !ty.is_exit_only => {
                let is_assumed = name == "Done" && !ty.is_generic;
                assumed.extend(cx.types.index_of(node).filter(|_| is_assumed));
                is_assumed
            }
            _ => true,
        });
        for (index, pool) in pools
            .iter_mut()
            .enumerate()
            .filter(|(_, pool)| pool.members.len() > 1)
        {
            let (places, len) =
                sharing.allot(|node| cx.node(node).is_state() && addresses[node].pool == index);
            pool.shared_len = len;
            for &node in &pool.members {
                addresses[node].shared_place = places[node];
            }
        }
        Self {
            cx,
            name: hidden_name(cx.item, "Nodes"),
            order,
            pools,
            addresses,
            assumed,
            marks: wiring.marks.len(),
            sharing,
        }
    }

    pub fn rank(&self, node: NodeId) -> usize {
        self.addresses[node].rank
    }

    pub fn pool(&self, node: NodeId) -> &Pool {
        &self.pools[self.addresses[node].pool]
    }

    /// `shared` if the guesses behind the sharing hold, and else `apart`.
    pub fn if_shared(&self, shared: TokenStream, apart: TokenStream) -> TokenStream {
        let holds = hidden_name(self.cx.item, "SHARES");
        if self.assumed.is_empty() {
            shared
        } else {
            code!(if #holds { #shared } else { #apart })
        }
    }

    fn number_if_shared(&self, shared: usize, apart: usize) -> TokenStream {
        let literal = |value: usize| number(value).into_token_stream();
        if shared == apart {
            literal(shared)
        } else {
            self.if_shared(literal(shared), literal(apart))
        }
    }

    /// The state's index in its pool.
    pub fn place(&self, node: NodeId) -> TokenStream {
        self.number_if_shared(
            self.addresses[node].shared_place,
            self.addresses[node].own_place,
        )
    }

    pub fn ty(&self) -> TokenStream {
        self.cx.applied(&self.name)
    }

    pub fn impl_header(&self) -> TokenStream {
        self.cx.impl_for(&self.name)
    }

    pub fn set_of_size(&self, count: usize) -> TokenStream {
        let (runtime, words) = (&self.cx.runtime, number(count.div_ceil(64)));
        if count <= 64 {
            set_type(count)
        } else {
            code!(#runtime::Wide<#words>)
        }
    }

    /// The type of a set of states.
    pub fn set_type(&self) -> TokenStream {
        self.set_of_size(self.order.len().max(1))
    }

    fn words(&self, states: impl IntoIterator<Item = NodeId>) -> Vec<u64> {
        let mut words = vec![0; self.order.len().div_ceil(64).max(1)];
        for rank in states.into_iter().map(|node| self.rank(node)) {
            words[rank / 64] |= 1 << (rank % 64);
        }
        words
    }

    fn set_of_words(words: &[impl ToTokens]) -> TokenStream {
        match words {
            [word] => code!(#word),
            _ => code!(const { __rt::Wide::from_words([#(#words),*]) }),
        }
    }

    /// The set of these states.
    pub fn set(&self, states: impl IntoIterator<Item = NodeId>) -> TokenStream {
        let words = self.words(states).into_iter().map(Literal::u64_unsuffixed);
        Self::set_of_words(&words.collect::<Vec<_>>())
    }

    /// The set of the states in the pools that are `chosen`.
    pub fn set_of_pools(&self, chosen: impl Fn(&Pool) -> &Fact) -> TokenStream {
        let mut words = vec![code!(0); self.words([]).len()];
        for pool in self.pools.iter().filter(|pool| chosen(pool).may_hold()) {
            let holds = chosen(pool);
            let own = self.words(pool.members.iter().copied());
            for (word, own) in words.iter_mut().zip(own).filter(|(_, own)| *own != 0) {
                let own = Literal::u64_unsuffixed(own);
                word.extend(code!(| if #holds { #own } else { 0 }));
            }
        }
        Self::set_of_words(&words)
    }

    pub fn countdown_name(&self) -> Ident {
        hidden_name(self.cx.item, "Countdown")
    }

    fn fields(&self) -> Vec<Field> {
        let runtime = &self.cx.runtime;
        let own = [
            ("phase", code!(#runtime::Phase)),
            ("active", self.set_type()),
            ("marks", self.set_of_size(self.marks)),
            ("countdown", self.countdown_name().into_token_stream()),
        ];
        let pools = self.pools.iter().map(
            |Pool {
                 field,
                 ty,
                 members,
                 shared_len,
                 ..
             }| {
                let len = self.number_if_shared(*shared_len, members.len());
                Field::new(field.clone(), code!(#runtime::Store<#ty, { #len }>))
            },
        );
        let own = own
            .into_iter()
            .map(|(name, ty)| Field::new(ident(name), ty));
        own.chain(pools).chain(Field::phantom(self.cx)).collect()
    }

    pub fn declarations(&self) -> TokenStream {
        let Context {
            runtime,
            lints,
            item,
            types,
            ..
        } = self.cx;
        let name = &self.name;
        let generics = &item.header.generics;
        let bounds = &item.header.generics.where_clause;
        let fields = self.fields();
        let shares = only_if(!self.assumed.is_empty(), || {
            let name = hidden_name(item, "SHARES");
            let types = self.assumed.iter().map(|&ty| &types.all[ty].name);
            let ports = types.map(|ty| code!(<#ty as #runtime::State>::PORTS));
            code!(#lints const #name: bool = #(#runtime::has_exit(&#ports, "Done"))&&*;)
        });
        // The countdown takes room only if some state may be lazy. A constant cannot ask a generic
        // type.
        let lazy = self.pools.iter().filter(|pool| pool.is_lazy.may_hold());
        let lazy = lazy.map(|pool| {
            if is_generic(item, &pool.ty) {
                &Fact::Yes
            } else {
                &pool.is_lazy
            }
        });
        let countdown = self.countdown_name();
        code! {
            #shares
            #lints
            type #countdown = #runtime::Countdown<{ (false #(|| #lazy)*) as usize }>;
            #lints
            struct #name #generics #bounds { #(#fields,)* }
        }
    }

    /// The storage of a graph that is `Ready`.
    pub fn new_value(&self) -> TokenStream {
        let name = &self.name;
        let pools = self.pools.iter().map(|pool| &pool.field);
        let phantom = self.cx.phantom_value();
        code! {
            #name {
                phase: __rt::Phase::Ready,
                active: __rt::Bits::EMPTY,
                marks: __rt::Bits::EMPTY,
                countdown: __rt::Countdown::STOPPED,
                #(#pools: __rt::Store::VACANT,)*
                #phantom
            }
        }
    }

    /// A copy takes everything. The other traits look only at the active states: see `inspect`.
    pub fn std_traits(&self) -> TokenStream {
        let copying = std_traits::derived(self.cx)
            .into_iter()
            .filter(|which| which.is_copying());
        copying
            .map(|which| std_traits::by_fields(self.cx, which, &self.name, &self.fields()))
            .collect()
    }
}
