//! What the expansion of a graph or of a machine hands to the code that they share.

use crate::emit::context::Context;
use crate::emit::tokens::ident;
use crate::ir::NodeId;
use proc_macro2::{Ident, TokenStream};
use quote::ToTokens;

/// What differs between the expansions of a graph and of a machine.
pub struct Parts {
    /// The item's fields beside its vars, each with its value in a new item.
    pub fields: Vec<(Field, TokenStream)>,
    /// Hidden types that those fields name.
    pub types: TokenStream,
    /// Items that need no name outside the expansion.
    pub items: TokenStream,
    /// Methods of `NameVars`.
    pub dispatch: TokenStream,
    /// Public methods that only this kind has, or has in its own way.
    pub methods: TokenStream,
    /// The accessors behind `states()` and `states_mut()`.
    pub views: Views,
    pub bodies: Bodies,
    pub std_bodies: StdBodies,
}

/// The bodies of the accessors of the states that have a value. `self.0` is the item.
#[derive(Default)]
pub struct Views {
    /// Each state, with its accessor's body for `states()` and for `states_mut()`.
    pub accessors: Vec<(NodeId, TokenStream, TokenStream)>,
    /// Likewise for each pool, whose bodies give an `ExactSizeIterator` with the lifetime `'__s`.
    pub pools: Vec<(NodeId, TokenStream, TokenStream)>,
    /// What `states_mut()` does first.
    pub before_change: TokenStream,
}

/// The bodies of the hidden trait methods, which name the parameters that the traits declare.
pub struct Bodies {
    /// Whether `start` can finish it, so that a machine that nests it must hold its exit.
    pub may_finish_at_start: bool,
    pub phase: TokenStream,
    pub set_paused: TokenStream,
    pub rewind: TokenStream,
    pub history: TokenStream,
    pub walk: TokenStream,
    pub begin: TokenStream,
    pub update: TokenStream,
    pub send: TokenStream,
    pub stop: TokenStream,
    pub schedule: TokenStream,
}

/// What an item's own impls do beside their work on its vars.
pub struct StdBodies {
    /// Statements that add a field for each active state to the `DebugStruct` named `fields`.
    pub debug: TokenStream,
    /// For storage that cannot be compared field by field: whether `self` and `other` are equal,
    /// and statements that feed `hasher`.
    pub comparison: Option<(TokenStream, TokenStream)>,
}

#[derive(Clone)]
pub struct Field {
    pub name: Ident,
    pub ty: TokenStream,
}

impl Field {
    pub fn new(name: Ident, ty: impl ToTokens) -> Self {
        Self {
            name,
            ty: ty.into_token_stream(),
        }
    }

    /// The field that uses the item's generic parameters, if it needs one.
    pub fn phantom(cx: &Context) -> Option<Self> {
        cx.phantom().map(|ty| Self::new(ident("__generics"), ty))
    }
}

impl ToTokens for Field {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let Self { name, ty } = self;
        tokens.extend(code!(#name: #ty));
    }
}
