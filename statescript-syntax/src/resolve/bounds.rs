//! A type parameter that is used as a state without a bound that could make it one.
//!
//! No constant can probe a generic type, and rustc would report each use in the generated code.

use crate::diagnostic::{Result, error_over};
use crate::ir::Header;
use crate::text;
use proc_macro2::Ident;
use quote::ToTokens;
use syn::{Type, TypeParamBound, WherePredicate};

/// Any other trait might have `Behavior` as a supertrait.
const NO_BEHAVIOR: [&str; 11] = [
    "Clone",
    "Copy",
    "Debug",
    "Default",
    "Eq",
    "Hash",
    "PartialEq",
    "Send",
    "Sized",
    "State",
    "Sync",
];

pub fn require_state(header: &Header, ty: &Type) -> Result<()> {
    let generics = &header.generics;
    let Some(param) = generics
        .type_params()
        .find(|param| is_named(ty, &param.ident))
    else {
        return Ok(());
    };
    let name = &param.ident;
    let predicates = generics
        .where_clause
        .iter()
        .flat_map(|clause| &clause.predicates);
    let later = predicates.filter_map(|predicate| match predicate {
        WherePredicate::Type(predicate) if is_named(&predicate.bounded_ty, name) => {
            Some(&predicate.bounds)
        }
        _ => None,
    });
    if param
        .bounds
        .iter()
        .chain(later.flatten())
        .any(may_imply_behavior)
    {
        return Ok(());
    }
    let context = text::code(&header.context_type.to_token_stream());
    Err(error_over(
        ty,
        format_args!(
            "the type parameter `{name}` is used as a `State`, but has no `Behavior` bound"
        ),
        format_args!("declare it as `{name}: Behavior<{context}>`"),
    ))
}

fn is_named(ty: &Type, name: &Ident) -> bool {
    match ty {
        Type::Group(group) => is_named(&group.elem, name),
        Type::Path(ty) => ty.qself.is_none() && ty.path.is_ident(name),
        _ => false,
    }
}

fn may_imply_behavior(bound: &TypeParamBound) -> bool {
    match bound {
        TypeParamBound::Trait(bound) => {
            let last = bound.path.segments.last();
            last.is_none_or(|last| !NO_BEHAVIOR.iter().any(|known| last.ident == known))
        }
        other => !matches!(other, TypeParamBound::Lifetime(_)),
    }
}
