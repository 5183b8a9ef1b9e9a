//! The names of what an item declares beside itself.

use crate::emit::tokens::{generated_at, ident};
use crate::ir::{Item, NodeId};
use crate::names::plain;
use proc_macro2::Ident;

/// `NameSuffix`, for a type that users name.
pub fn public_name(item: &Item, suffix: &str) -> Ident {
    let name = &item.header.name;
    Ident::new(
        &format!("{}{suffix}", plain(name)),
        generated_at(name.span()),
    )
}

/// `__NameSuffix`, for an item that stands in the user's module only because a field names it.
pub fn hidden_name(item: &Item, suffix: &str) -> Ident {
    ident(&format!("__{}_{suffix}", plain(&item.header.name)))
}

/// The method that gives the default of a node's parameter.
pub fn default_name(node: NodeId, param: usize) -> Ident {
    ident(&format!("__default_{node}_{param}"))
}
