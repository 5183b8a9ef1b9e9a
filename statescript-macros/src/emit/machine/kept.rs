//! The values of `#[keep]` states, which a machine holds beside its slot while they are not
//! current.

use super::slot::Slot;
use crate::emit::Context;
use crate::emit::context::hidden_name;
use crate::emit::std_traits::{self, Field};
use crate::emit::tokens::{ident, only_if};
use crate::ir::NodeId;
use proc_macro2::{Ident, TokenStream};

impl Slot<'_> {
    fn kept_states(&self) -> impl Iterator<Item = NodeId> {
        self.cx
            .states
            .iter()
            .copied()
            .filter(|&node| self.is_kept(node))
    }

    pub fn is_kept(&self, node: NodeId) -> bool {
        self.cx.node(node).keep.is_some() && self.cx.node(node).is_typed()
    }

    pub fn keeps(&self) -> bool {
        self.kept_states().next().is_some()
    }

    fn kept_fields(&self) -> Vec<Field> {
        let runtime = &self.cx.runtime;
        let fields = self.kept_states().map(|node| {
            let ty = &self.cx.types.of_node(node).name;
            Field::new(
                kept_name(node),
                code!(#runtime::Option<#runtime::Kept<#ty>>),
            )
        });
        fields.chain(Field::phantom(self.cx)).collect()
    }

    /// The machine's field for the values of `#[keep]` states, and its empty value.
    pub fn kept_field(&self) -> Option<(Field, TokenStream)> {
        let name = hidden_name(self.cx.item, "Kept");
        let fields = self.kept_states().map(kept_name);
        let phantom = self.cx.phantom_value();
        let empty = code!(#name { #(#fields: __rt::None,)* #phantom });
        self.keeps()
            .then(|| (Field::new(ident("__kept"), self.cx.applied(&name)), empty))
    }

    pub fn kept_declaration(&self) -> TokenStream {
        let Context { lints, item, .. } = self.cx;
        only_if(self.keeps(), || {
            let name = hidden_name(item, "Kept");
            let generics = &item.header.generics;
            let fields = self.kept_fields();
            let bounds = &generics.where_clause;
            code!(#lints struct #name #generics #bounds { #(#fields,)* })
        })
    }

    pub fn kept_impls(&self) -> TokenStream {
        only_if(self.keeps(), || {
            let name = hidden_name(self.cx.item, "Kept");
            let fields = self.kept_fields();
            self.derived()
                .map(|which| std_traits::by_fields(self.cx, which, &name, &fields))
                .collect()
        })
    }
}

/// The field that holds a `#[keep]` state's value while it is not current.
pub fn kept_name(node: NodeId) -> Ident {
    ident(&format!("kept{node}"))
}
