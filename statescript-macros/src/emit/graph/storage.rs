//! The struct that holds a graph's status and its states.

use crate::analysis::Wiring;
use crate::code::{Splice, Tokens};
use crate::emit::context::{Context, derives, fields, hidden_name, is_generic};
use crate::emit::derive::set_type;
use crate::emit::item::parts::Field;
use crate::emit::item::std_traits;
use crate::emit::tokens::{ident, number, only_if};
use crate::emit::verify::check_constant;
use crate::ir::{Code, NodeId, NodeKind};
use crate::layout::graph::{self, Layout};
use crate::lower::graph::Pace;
use crate::names::plain;
use proc_macro2::{Ident, Literal};

/// One field of that struct: the states of one type, or a pool.
pub struct Store<'a> {
    pub layout: &'a graph::Store,
    pub field: Ident,
    /// The type of its states.
    pub ty: Tokens,
    pub capacity: Option<&'a Code>,
    /// The runtime's type for it, without arguments, by which its methods are called.
    pub path: Tokens,
}

impl Store<'_> {
    /// A constant: whether its states leave their time to the graph's countdown. `None` is false.
    pub fn is_lazy(&self) -> Option<Tokens> {
        let ty = &self.ty;
        (self.layout.pace == Pace::ByType).then(|| code!(<#ty as __rt::State>::LAZY))
    }

    /// Likewise, whether its states are visited in every update.
    pub fn is_polled(&self) -> Option<Tokens> {
        match self.layout.pace {
            Pace::Always => Some(code!(true)),
            _ => self.is_lazy().map(|is_lazy| code!(!#is_lazy)),
        }
    }

    /// The countdown that says how far its states in the storage `nodes` are behind.
    pub fn countdown(&self, nodes: &Tokens) -> Tokens {
        match self.layout.pace {
            Pace::ByType => code!(&#nodes.countdown),
            _ => code!(__rt::Countdown::NONE),
        }
    }

    /// The same, in nanoseconds.
    pub fn lag(&self, nodes: &Tokens) -> Tokens {
        let countdown = self.countdown(nodes);
        code!(__rt::Countdown::lag(#countdown))
    }
}

/// An expression for the storage, and how it is to be borrowed.
pub struct Borrow {
    nodes: Tokens,
    is_mutable: bool,
}

impl Borrow {
    pub fn shared(nodes: Tokens) -> Self {
        Self {
            nodes,
            is_mutable: false,
        }
    }

    pub fn mutable(nodes: Tokens) -> Self {
        Self {
            nodes,
            is_mutable: true,
        }
    }

    pub fn of_field(&self, field: &Ident) -> Tokens {
        let (nodes, mutable) = (&self.nodes, only_if(self.is_mutable, || code!(mut)));
        code!(&#mutable #nodes.#field)
    }
}

pub struct Storage<'a> {
    cx: &'a Context<'a>,
    pub name: Ident,
    pub layout: &'a Layout,
    pub stores: Vec<Store<'a>>,
    marks: usize,
}

impl<'a> Storage<'a> {
    pub fn new(cx: &'a Context<'a>, wiring: &Wiring, layout: &'a Layout) -> Self {
        let stores = layout.stores.iter().map(|store| {
            let first = cx.node(store.members[0]);
            let kind = ident(if first.pool.is_some() {
                "Pool"
            } else {
                "Store"
            });
            Store {
                layout: store,
                field: ident(&format!("store_of_{}", plain(&first.name))),
                ty: stored_type(cx, store.members[0]),
                capacity: first.pool.as_ref(),
                path: code!(__rt::#kind),
            }
        });
        Self {
            cx,
            name: hidden_name(cx.item, "Nodes"),
            layout,
            stores: stores.collect(),
            marks: wiring.mark_count(),
        }
    }

    pub fn rank(&self, node: NodeId) -> usize {
        self.layout.addresses[node].rank
    }

    pub fn store(&self, node: NodeId) -> &Store<'a> {
        &self.stores[self.layout.addresses[node].store]
    }

    /// `shared` if the guesses behind the sharing hold, and else `apart`.
    pub fn if_shared(&self, shared: Tokens, apart: Tokens) -> Tokens {
        let holds = hidden_name(self.cx.item, "SHARES");
        if self.layout.assumed.is_empty() {
            shared
        } else {
            code!(if #holds { #shared } else { #apart })
        }
    }

    fn number_if_shared(&self, shared: usize, apart: usize) -> Tokens {
        let literal = |value: usize| number(value).tokens();
        if shared == apart {
            literal(shared)
        } else {
            self.if_shared(literal(shared), literal(apart))
        }
    }

    /// The state's index in its store.
    pub fn place(&self, node: NodeId) -> Tokens {
        let address = &self.layout.addresses[node];
        self.number_if_shared(address.shared_place, address.own_place)
    }

    /// A borrow of the room at `place` in the store of `node`.
    pub fn room(&self, node: NodeId, place: &Tokens, borrow: &Borrow) -> Tokens {
        let store = borrow.of_field(&self.store(node).field);
        let Some(host) = self.layout.host_of(node) else {
            return code!(#store.0[#place]);
        };
        let method = ident(if borrow.is_mutable {
            "room_or_mut"
        } else {
            "room_or"
        });
        let host = borrow.of_field(&host_field(host));
        code!(__rt::Store::#method(#store, #place, #host))
    }

    /// Calls a method of that room which its store has too.
    pub fn call_at(
        &self,
        node: NodeId,
        place: &Tokens,
        method: &str,
        borrow: &Borrow,
        rest: &Tokens,
    ) -> Tokens {
        let method = ident(method);
        if self.layout.host_of(node).is_some() {
            let room = self.room(node, place, borrow);
            return code!(__rt::Room::#method(#room, #rest));
        }
        let store = borrow.of_field(&self.store(node).field);
        code!(__rt::Store::#method(#store, #place, #rest))
    }

    /// The constant for the width of a shared room, which is zero if nothing shares it after all.
    fn host_width(&self, host: usize) -> Ident {
        hidden_name(self.cx.item, &format!("WIDTH_{host}"))
    }

    /// A constant: whether the store's last room has moved to a shared one. `None` is false.
    pub fn is_hosted(&self, store: &Store) -> Option<Tokens> {
        let (width, runtime, ty) = (
            self.host_width(store.layout.host?),
            &self.cx.runtime,
            &store.ty,
        );
        Some(code!((#width > 0 && <#ty as #runtime::State>::LAZY)))
    }

    pub fn ty(&self) -> Tokens {
        self.cx.applied(&self.name)
    }

    fn set_of_size(&self, count: usize) -> Tokens {
        let (runtime, words) = (&self.cx.runtime, number(count.div_ceil(64)));
        if count <= 64 {
            set_type(count)
        } else {
            code!(#runtime::Wide<#words>)
        }
    }

    /// The type of a set of states.
    pub fn set_type(&self) -> Tokens {
        self.set_of_size(self.cx.states.len().max(1))
    }

    pub fn marks_type(&self) -> Tokens {
        self.set_of_size(self.marks)
    }

    fn words(&self, states: impl IntoIterator<Item = NodeId>) -> Vec<u64> {
        let mut words = vec![0; self.cx.states.len().div_ceil(64).max(1)];
        for rank in states.into_iter().map(|node| self.rank(node)) {
            words[rank / 64] |= 1 << (rank % 64);
        }
        words
    }

    fn set_of_words(words: &[impl Splice]) -> Tokens {
        match words {
            [word] => code!(#word),
            _ => code!(const { __rt::Wide::from_words([#(#words),*]) }),
        }
    }

    /// The set of these states.
    pub fn set(&self, states: impl IntoIterator<Item = NodeId>) -> Tokens {
        let words = self.words(states).into_iter().map(Literal::u64_unsuffixed);
        Self::set_of_words(&words.collect::<Vec<_>>())
    }

    /// The set of the states in the stores for which `chosen` gives a constant that holds.
    pub fn set_of_stores(&self, chosen: impl Fn(&Store) -> Option<Tokens>) -> Tokens {
        let mut words = vec![code!(0); self.words([]).len()];
        for store in &self.stores {
            let Some(holds) = chosen(store) else { continue };
            let own = self.words(store.layout.members.iter().copied());
            for (word, own) in words.iter_mut().zip(own).filter(|(_, own)| *own != 0) {
                let own = Literal::u64_unsuffixed(own);
                word.push(code!(| if #holds { #own } else { 0 }));
            }
        }
        Self::set_of_words(&words)
    }

    pub fn phase_type(&self) -> Tokens {
        let runtime = &self.cx.runtime;
        match self.cx.item.header.options.auto_restart {
            Some(_) => code!(#runtime::Phase),
            None => code!(#runtime::Status),
        }
    }

    /// The countdown takes room only if some state may be lazy. A constant cannot ask a generic type.
    fn countdown_type(&self) -> Tokens {
        let runtime = &self.cx.runtime;
        let typed = (self.stores.iter()).filter(|store| store.layout.pace == Pace::ByType);
        let lazy = typed.map(|Store { ty, .. }| match is_generic(self.cx.item, ty) {
            true => code!(true),
            false => code!(<#ty as #runtime::State>::LAZY),
        });
        code!(#runtime::Countdown<[#runtime::Span; (false #(| #lazy)*) as usize]>)
    }

    /// Each field, with its value in a graph that is `Ready`.
    fn fields(&self) -> Vec<(Field, Tokens)> {
        let Context { runtime, item, .. } = self.cx;
        let field = |name: &str, ty: Tokens| Field::new(ident(name), ty);
        let mut fields = vec![
            (
                field("phase", self.phase_type()),
                code!(__rt::StoredPhase::READY),
            ),
            (field("active", self.set_type()), code!(__rt::Bits::EMPTY)),
            (field("marks", self.marks_type()), code!(__rt::Bits::EMPTY)),
            (
                field("countdown", self.countdown_type()),
                code!(__rt::Countdown::STOPPED),
            ),
        ];
        let backlog = (field("has_backlog", code!(bool)), code!(false));
        fields.extend(item.pull.is_some().then_some(backlog));
        for store in &self.stores {
            let Store {
                ty, path, layout, ..
            } = store;
            let len = self.number_if_shared(layout.shared_len, layout.members.len());
            let len = match self.is_hosted(store) {
                Some(is_hosted) => code!(usize::saturating_sub(#len, #is_hosted as usize)),
                None => len,
            };
            let ty = match store.capacity {
                Some(capacity) => code!(#runtime::Pool<#ty, { #capacity }>),
                None => code!(#runtime::Store<#ty, { #len }>),
            };
            fields.push((Field::new(store.field.clone(), ty), code!(#path::VACANT)));
        }
        for host in 0..self.layout.hosts.len() {
            let width = self.host_width(host);
            let counts = (1..=3).map(number);
            let ty = code!(#runtime::SharedRoom<#({ (#width == #counts) as usize }),*>);
            fields.push((Field::new(host_field(host), ty), code!(__rt::Host::EMPTY)));
        }
        fields.extend(Field::phantom(self.cx).map(|field| (field, code!(__rt::PhantomData))));
        fields
    }

    pub fn declarations(&self) -> Tokens {
        let Context {
            runtime,
            lints,
            item,
            types,
            ..
        } = self.cx;
        let (name, generics) = (&self.name, &item.header.generics);
        let bounds = &generics.where_clause;
        let fields = self.fields().into_iter().map(|(field, _)| field);
        let shares = only_if(!self.layout.assumed.is_empty(), || {
            let name = hidden_name(item, "SHARES");
            let types = self.layout.assumed.iter().map(|&ty| &types.all[ty].name);
            let ports = types.map(|ty| code!(<#ty as #runtime::State>::PORTS));
            code!(#lints const #name: bool = #(#runtime::has_exit(#ports, "Done"))&&*;)
        });
        let widths = self.layout.hosts.iter().enumerate().map(|(host, stores)| {
            let (name, types) = (
                self.host_width(host),
                stores.iter().map(|&store| &self.stores[store].ty),
            );
            let width = code!(#runtime::shared_width(&[#(#runtime::width_of::<#types>()),*]));
            let width = self.if_shared(width, code!(0));
            code!(#lints const #name: usize = #width;)
        });
        code!(#shares #(#widths)* #lints struct #name #generics #bounds { #(#fields,)* })
    }

    /// The checks of the pools' capacities: items, or else statements for those that are `generic`.
    pub fn capacity_checks(&self, generic: bool) -> Tokens {
        let checks = self.stores.iter().filter_map(|store| {
            let capacity = store.capacity?;
            let name = plain(&self.cx.node(store.layout.members[0]).name);
            Some(check_constant(
                self.cx,
                capacity,
                "check_capacity",
                &code!(#name),
                generic,
            ))
        });
        checks.collect()
    }

    /// The storage of a graph that is `Ready`.
    pub fn new_value(&self) -> Tokens {
        let fields = self.fields().into_iter();
        let values = fields.map(|(Field { name, .. }, value)| code!(#name: #value));
        let name = &self.name;
        code!(#name { #(#values,)* })
    }

    /// A copy takes everything. The other traits look only at the active states: see `inspect`.
    pub fn std_traits(&self) -> Tokens {
        let fields: Vec<_> = self.fields().into_iter().map(|(field, _)| field).collect();
        let copying = (derives::derived(self.cx).into_iter()).filter(|which| which.is_copying());
        copying
            .map(|which| std_traits::by_fields(self.cx, which, &self.name, &fields))
            .collect()
    }
}

pub fn host_field(host: usize) -> Ident {
    ident(&format!("shared_room_{host}"))
}

/// A state with no type of its own is stored as one of the runtime's.
fn stored_type(cx: &Context, node: NodeId) -> Tokens {
    let (runtime, declaration) = (&cx.runtime, cx.node(node));
    let own_type = cx.types.get(node).map(|ty| &ty.name);
    let exit = own_type.cloned().unwrap_or(code!(#runtime::Never));
    match &declaration.kind {
        NodeKind::Typed { .. } => code!(#own_type),
        NodeKind::Watch(_) => code!(#runtime::Watch),
        NodeKind::Listen(_) => code!(#runtime::Listen),
        _ if declaration.has_fields() => {
            let fields = fields::struct_type(cx, node);
            code!(#runtime::Fields<#fields, #exit>)
        }
        _ => code!(#runtime::Bare<#exit>),
    }
}
