//! What the expansion of a graph or of a machine hands to the code that they share.

use crate::code::{Splice, Tokens};
use crate::emit::context::Context;
use crate::emit::tokens::ident;
use crate::ir::NodeId;
use proc_macro2::Ident;

/// What differs between the expansions of a graph and of a machine.
pub struct Parts {
    /// The item's fields beside its vars, each with its value in a new item.
    pub fields: Vec<(Field, Tokens)>,
    /// Hidden types that those fields name.
    pub types: Tokens,
    /// Items that need no name outside the expansion.
    pub items: Tokens,
    /// Methods of `NameVars`.
    pub dispatch: Tokens,
    /// Public methods that only this kind has, or has in its own way.
    pub methods: Tokens,
    /// The accessors behind `states()` and `states_mut()`.
    pub views: Views,
    pub bodies: Bodies,
    pub std_bodies: StdBodies,
}

/// The bodies of the accessors of the states that have a value. `self.0` is the item.
#[derive(Default)]
pub struct Views {
    /// Each state, with its accessor's body for `states()` and for `states_mut()`.
    pub accessors: Vec<(NodeId, Tokens, Tokens)>,
    /// Likewise for each pool, whose bodies give an `ExactSizeIterator` with the lifetime `'__s`.
    pub pools: Vec<(NodeId, Tokens, Tokens)>,
    /// What `states_mut()` does first.
    pub before_change: Tokens,
}

/// The bodies of the hidden trait methods, which name the parameters that the traits declare. One is
/// `None` if the trait's default serves.
pub struct Bodies {
    /// Whether `start` can finish it, so that a machine that nests it must hold its exit.
    pub may_finish_at_start: bool,
    pub phase: Tokens,
    pub change_pause: Tokens,
    pub rewind: Tokens,
    /// Further items of `State`, whole.
    pub state_items: Tokens,
    /// Likewise of `Nesting`.
    pub nesting_items: Tokens,
    pub walk: Option<Tokens>,
    pub begin: Option<Tokens>,
    pub update: Option<Tokens>,
    pub send: Option<Tokens>,
    pub stop: Option<Tokens>,
    pub schedule: Tokens,
}

/// What an item's own impls do beside their work on its vars.
pub struct StdBodies {
    /// Statements that add a field for each active state to the `DebugStruct` named `fields`.
    pub debug: Tokens,
    /// For storage that cannot be compared field by field: whether `self` and `other` are equal,
    /// and statements that feed `hasher`.
    pub comparison: Option<(Tokens, Tokens)>,
}

#[derive(Clone)]
pub struct Field {
    pub name: Ident,
    pub ty: Tokens,
}

impl Field {
    pub fn new(name: Ident, ty: impl Splice) -> Self {
        Self {
            name,
            ty: ty.tokens(),
        }
    }

    /// The field that uses the item's generic parameters, if it needs one.
    pub fn phantom(cx: &Context) -> Option<Self> {
        cx.phantom().map(|ty| Self::new(ident("__generics"), ty))
    }
}

impl Splice for Field {
    fn tokens(&self) -> Tokens {
        let Self { name, ty } = self;
        code!(#name: #ty)
    }
}
