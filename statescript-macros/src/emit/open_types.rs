//! States whose type names the item's generic parameters.

use super::context::with_object_lifetime;
use super::tokens::{runtime_path, with_input_lifetime};
use crate::ir::{Item, NodeKind};
use syn::{Generics, Type, WherePredicate};

/// Bounds each state whose type is a parameter, in the item's `where` clause.
///
/// Without `State`, each use of the type would be an error of its own. The bound that lets it be
/// offered the item's input names hidden items, so users cannot write it.
pub fn add_bounds(item: &mut Item) {
    let input = item.input.as_ref();
    let input = input.map(|input| with_input_lifetime(&with_object_lifetime(input)));
    let runtime = runtime_path(item.header.options.crate_path.as_ref());
    for node in &item.nodes {
        if let NodeKind::Typed { ty, .. } = &node.kind
            && is_opaque(ty, &item.header.generics)
        {
            let state = code!(<#ty as #runtime::State>);
            let hears = input.iter().map(
                |input| code!(for<'__i> #state::Ears: #runtime::Hears<#input, #state::Input<'__i>>),
            );
            let bounds = hears.chain([code!(#ty: #runtime::State)]);
            let clause = item.header.generics.make_where_clause();
            clause
                .predicates
                .extend(bounds.flat_map(syn::parse2::<WherePredicate>));
        }
    }
}

/// Whether a constant can ask if some instance of the type is a `State`.
///
/// Not under a bound such as `u32: Trait<T>`, whose impls may all be in other crates, or
/// `&T: Add`, on which rustc can overflow while `T` is unknown.
pub fn can_be_probed(ty: &Type, generics: &Generics) -> bool {
    let mut bounds = generics
        .where_clause
        .iter()
        .flat_map(|clause| &clause.predicates);
    !is_opaque(ty, generics)
        && bounds.all(|bound| match bound {
            WherePredicate::Type(bound) => is_opaque(&bound.bounded_ty, generics),
            _ => true,
        })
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
