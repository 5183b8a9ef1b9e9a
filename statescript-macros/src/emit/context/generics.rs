//! Types that name the item's generic parameters, or that borrow.

use crate::code::{Splice, Tokens};
use crate::emit::tokens::{find_ident, runtime_path, with_input_lifetime, with_words};
use crate::ir::{Item, NodeKind};
use proc_macro2::Ident;
use syn::{GenericParam, Generics, Lifetime, Type, TypeParamBound, WherePredicate};

/// Bounds each state whose type is a parameter, in the item's `where` clause.
///
/// Without `State`, each use of the type would be an error of its own. The bound that lets it be
/// offered the item's input names hidden items, so users cannot write it.
pub fn add_bounds(item: &mut Item) {
    let input = item.input.as_ref();
    let input = input.map(|input| with_input_lifetime(&with_object_lifetime(input)));
    let runtime = runtime_path(item.header.options.crate_path.as_ref());
    let mut lifetimes = Vec::new();
    let context = with_input_lifetime(&with_object_lifetime(&item.header.context_type));
    let context = with_distinct_lifetimes(context, &mut lifetimes);
    for node in &item.nodes {
        if let NodeKind::Typed { ty, .. } = &node.kind
            && is_opaque(ty, &item.header.generics)
        {
            let state = code!(<#ty as #runtime::State>);
            let hears = input.iter().map(|input| {
                let hears = code!(#runtime::Hears<#input, #state::Input<'__i>, #ty, #context>);
                code!(for<'__i, #(#lifetimes),*> #state::InputKind: #hears)
            });
            let bounds = hears.chain([code!(#ty: #runtime::State)]);
            let clause = item.header.generics.make_where_clause();
            for bound in bounds {
                clause
                    .predicates
                    .extend(syn::parse2::<WherePredicate>(bound.stream()));
            }
        }
    }
}

/// The type with a new lifetime, which is added to `names`, for each `'__i`.
fn with_distinct_lifetimes(ty: Tokens, names: &mut Vec<Lifetime>) -> Tokens {
    with_words(&ty, &mut |word| {
        if word != "__i" {
            return word;
        }
        let name = Lifetime::new(&format!("'__c{}", names.len()), word.span());
        names.push(name.clone());
        name.ident
    })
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

/// Whether the tokens name one of the item's generic parameters.
pub fn is_generic(item: &Item, tokens: &dyn Splice) -> bool {
    let params = &item.header.generics.params;
    let is_param = |name: &Ident| {
        params.iter().any(|param| match param {
            GenericParam::Lifetime(param) => param.lifetime.ident == *name,
            GenericParam::Type(param) => param.ident == *name,
            GenericParam::Const(param) => param.ident == *name,
        })
    };
    !params.is_empty() && find_ident(tokens, &is_param).is_some()
}

/// A bare `dyn Trait` behind a reference borrows, which an `impl` header has to spell out.
pub fn with_object_lifetime(ty: &Type) -> Tokens {
    match ty {
        Type::Group(group) => with_object_lifetime(&group.elem),
        Type::Paren(paren) => with_object_lifetime(&paren.elem),
        Type::TraitObject(object)
            if object
                .bounds
                .iter()
                .any(|bound| matches!(bound, TypeParamBound::Lifetime(_))) =>
        {
            code!((#object))
        }
        Type::TraitObject(object) => code!((#object + '_)),
        _ => ty.tokens(),
    }
}
