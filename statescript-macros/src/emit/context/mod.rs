//! What every part of an item's expansion needs to know.

pub mod derives;
pub mod embed;
pub mod fields;
mod fit;
pub mod generics;
pub mod guard;
mod naming;
mod pull;
pub mod state_types;

pub use generics::{is_generic, with_object_lifetime};
pub use naming::{hidden_name, public_name};

use super::tokens::{declared, find_ident, only_if, runtime_path};
use crate::code::{Splice, Tokens};
use crate::ir::{Body, Destination, Header, Item, Node, NodeId};
use proc_macro2::{Ident, Span};
use state_types::StateTypes;
use std::cell::Cell;
use syn::{Attribute, GenericParam, Meta};

pub struct Context<'a> {
    pub item: &'a Item,
    /// Whether the item has errors, so that none of its code is to be used.
    is_stub: bool,
    /// The path of the runtime. Inside the anonymous constant it is also `__rt`.
    pub runtime: Tokens,
    /// `self` in the methods of the vars, with the hygiene of the user's `self`.
    pub this: Ident,
    /// Whether the code that is being written stands in a method of the item, and not of its vars.
    is_in_item: Cell<bool>,
    pub vars_name: Ident,
    pub state_enum: Ident,
    /// The nodes that are states, in declaration order.
    pub states: Vec<NodeId>,
    /// For each node, the number of states before it.
    state_indices: Vec<usize>,
    pub types: StateTypes,
    pub context_type: Tokens,
    /// As it is written inside the anonymous constant.
    pub exit_type: Tokens,
    /// The item's lint attributes.
    pub lints: Tokens,
}

impl<'a> Context<'a> {
    pub fn new(item: &'a Item, is_stub: bool) -> Self {
        let header = &item.header;
        let runtime = runtime_path(header.options.crate_path.as_ref());
        let states: Vec<NodeId> = (0..item.nodes.len())
            .filter(|&node| item.nodes[node].is_state())
            .collect();
        let exit_type = match &header.exit {
            Some(exit) => exit.tokens(),
            None if can_finish(item) || is_stub => code!(__rt::Done),
            None => code!(__rt::Never),
        };
        Self {
            item,
            is_stub,
            this: Ident::new("self", Span::call_site().resolved_at(header.self_span)),
            is_in_item: Cell::new(false),
            vars_name: public_name(item, "Vars"),
            state_enum: header
                .options
                .state_enum
                .as_ref()
                .map_or_else(|| public_name(item, "State"), declared),
            state_indices: (0..item.nodes.len())
                .map(|node| states.partition_point(|&state| state < node))
                .collect(),
            states,
            types: StateTypes::of(item, &runtime),
            context_type: with_object_lifetime(&header.context_type),
            exit_type,
            lints: lints(header),
            runtime,
        }
    }

    /// Code that relies on the item being sound, or else an expression of any type.
    pub fn or_stub(&self, sound: impl FnOnce() -> Tokens) -> Tokens {
        self.if_sound(sound).unwrap_or_else(|| code!(__rt::stub()))
    }

    /// What relies on the item being sound, and so is left out of a stub.
    pub fn if_sound<T>(&self, sound: impl FnOnce() -> T) -> Option<T> {
        (!self.is_stub).then(sound)
    }

    /// The receiver for a call of a method of the vars.
    pub fn vars(&self) -> Tokens {
        match self.is_in_item.get() {
            true => code!(self.__vars),
            false => code_at!(self.this.span()=> self),
        }
    }

    /// `code` as it stands in a method of the item, which saves a function where it has only one
    /// caller. Any of the user's in it must not name `self` or `Self`, which are the vars.
    pub fn in_item(&self, code: &dyn Fn() -> Tokens) -> Tokens {
        let outer = self.is_in_item.replace(true);
        let code = code();
        self.is_in_item.set(outer);
        code
    }

    pub fn node(&self, node: NodeId) -> &'a Node {
        &self.item.nodes[node]
    }

    /// The state's place in the state enum.
    pub fn state_index(&self, node: NodeId) -> usize {
        self.state_indices[node]
    }

    /// The state's variant of the state enum.
    pub fn state_variant(&self, node: NodeId) -> Tokens {
        let (name, variant) = (&self.state_enum, &self.node(node).variant);
        code!(#name::#variant)
    }

    /// `Name<..>`, for a type with the item's generics.
    pub fn applied(&self, name: &Ident) -> Tokens {
        let (_, arguments, _) = self.item.header.generics.split_for_impl();
        code!(#name #arguments)
    }

    /// `impl<..> Name<..> where ..`
    pub fn impl_for(&self, name: &Ident) -> Tokens {
        let (generics, arguments, bounds) = self.item.header.generics.split_for_impl();
        code!(impl #generics #name #arguments #bounds)
    }

    /// `impl<..> Trait for Name<..> where ..`, for the item itself.
    pub fn impl_trait(&self, path: &Tokens) -> Tokens {
        let (generics, arguments, bounds) = self.item.header.generics.split_for_impl();
        let name = &self.item.header.name;
        code!(#[automatically_derived] impl #generics #path for #name #arguments #bounds)
    }

    /// Likewise for its vars.
    pub fn impl_for_vars(&self, path: &Tokens) -> Tokens {
        let (generics, arguments, bounds) = self.item.header.generics.split_for_impl();
        let vars = &self.vars_name;
        code!(impl #generics #path for #vars #arguments #bounds)
    }

    /// The type of a field that uses each generic parameter and owns none, if there are any.
    pub fn phantom(&self) -> Option<Tokens> {
        let uses: Vec<_> = (self.item.header.generics.params.iter())
            .filter_map(|param| match param {
                GenericParam::Lifetime(param) => {
                    Some(&param.lifetime).map(|lifetime| code!(&#lifetime ()))
                }
                GenericParam::Type(param) => Some(&param.ident).map(|name| code!(*const #name)),
                GenericParam::Const(_) => None,
            })
            .collect();
        let runtime = &self.runtime;
        (!uses.is_empty()).then(|| code!(#runtime::PhantomData<fn() -> (#(#uses,)*)>))
    }

    /// That field, as in a struct expression.
    pub fn phantom_value(&self) -> Option<Tokens> {
        self.phantom()
            .map(|_| code!(__generics: __rt::PhantomData,))
    }

    /// The type that `send` takes.
    pub fn input_type(&self) -> Option<Tokens> {
        self.item.input.as_ref().map(with_object_lifetime)
    }

    pub fn step_type(&self) -> Tokens {
        let exit = &self.exit_type;
        code!(__rt::Step<#exit>)
    }

    /// The phase in which the item is left when it finishes by itself.
    pub fn finished_phase(&self) -> &'static str {
        if self.item.header.options.auto_restart.is_some() {
            "Finished"
        } else {
            "Halted"
        }
    }

    /// Tells the local `walker` of the state's own `#[bans(..)]`.
    pub fn report_bans(&self, node: NodeId) -> Tokens {
        let bans = self
            .if_sound(|| &self.node(node).bans[..])
            .unwrap_or_default();
        only_if(!bans.is_empty(), || code!(walker.bans(&[#(#bans),*]);))
    }
}

pub fn can_finish(item: &Item) -> bool {
    match &item.body {
        Body::Graph(_) => true,
        Body::Machine(machine) => machine
            .rules
            .iter()
            .any(|rule| matches!(rule.to, Some(Destination::Halt(_)))),
    }
}

/// An item that is deprecated may name itself.
fn lints(header: &Header) -> Tokens {
    let mut attributes = header.other_attrs.iter();
    let is_deprecated =
        attributes.any(|attribute| find_ident(attribute, &|word| word == "deprecated").is_some());
    let own = only_if(is_deprecated, || code!(#[allow(deprecated)]));
    header.lints.iter().map(lint).chain([own]).collect()
}

/// The attribute goes on several items, and an `expect` could be fulfilled in only one of them.
fn lint(attribute: &Attribute) -> Tokens {
    match &attribute.meta {
        Meta::List(list) if list.path.is_ident("expect") => {
            let lints = &list.tokens;
            code!(#[allow(#lints)])
        }
        _ => attribute.tokens(),
    }
}
