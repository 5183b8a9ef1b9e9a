//! The bound that lets a state whose type is a generic parameter be offered the item's input.

use super::context::with_object_lifetime;
use super::tokens::{runtime_path, with_input_lifetime};
use crate::ir::{Item, NodeKind};
use syn::{Generics, Type};

/// Adds it to the item's `where` clause, since users cannot write it: it names hidden items.
pub fn add(item: &mut Item) {
    let Some(input) = &item.input else { return };
    let input = with_input_lifetime(&with_object_lifetime(input));
    let runtime = runtime_path(item.header.options.crate_path.as_ref());
    for node in &item.nodes {
        if let NodeKind::Typed { ty, .. } = &node.kind
            && is_opaque(ty, &item.header.generics)
        {
            let state = code!(<#ty as #runtime::State>);
            let bound = code!(for<'__i> #state::Ears: #runtime::Hears<#input, #state::Input<'__i>>);
            let bounds = &mut item.header.generics.make_where_clause().predicates;
            bounds.extend(syn::parse2::<syn::WherePredicate>(bound));
        }
    }
}

/// Whether it is a type parameter or an associated type, whose impl of `State` rustc cannot see.
fn is_opaque(ty: &Type, generics: &Generics) -> bool {
    match ty {
        Type::Group(group) => is_opaque(&group.elem, generics),
        Type::Path(ty) => match (&ty.qself, ty.path.segments.first()) {
            (Some(owner), _) => is_opaque(&owner.ty, generics),
            (None, first) => generics
                .type_params()
                .any(|param| first.is_some_and(|first| first.ident == param.ident)),
        },
        _ => false,
    }
}
