//! What decides an item's layout must be known when it is declared: its types, and its sizes.
//!
//! rustc would report each place where generated code repeats one, so what is at fault is replaced.

use crate::diagnostic::{Diagnostics, error_over, unknown_type};
use crate::ir::{Code, Item, NodeKind};
use proc_macro2::{Span, TokenTree};
use quote::quote;
use syn::{GenericArgument, Path, PathArguments, Type, TypeParamBound};

#[derive(Clone, Copy, PartialEq)]
enum Lifetimes {
    /// The value outlives the call that makes it.
    Named,
    MayBeLeftOut,
}

pub fn check(item: &mut Item, errors: &mut Diagnostics) {
    require_constant(&mut item.header.options.held, "`held`", errors);
    for node in &mut item.nodes {
        require_constant(&mut node.pool, "the size of a pool", errors);
    }
    let mut require = |ty: &mut Type, lifetimes| require_whole(ty, lifetimes, errors);
    require(&mut item.header.context_type, Lifetimes::MayBeLeftOut);
    if let Some(exit) = &mut item.header.exit {
        require(exit, Lifetimes::Named);
    }
    if let Some(input) = &mut item.input {
        require(input, Lifetimes::MayBeLeftOut);
    }
    for var in &mut item.vars {
        require(&mut var.ty, Lifetimes::Named);
    }
    for node in &mut item.nodes {
        if node.has_fields() {
            for param in &mut node.params {
                require(&mut param.ty, Lifetimes::Named);
            }
        }
        match &mut node.kind {
            NodeKind::Typed { ty, .. } => require(ty, Lifetimes::Named),
            NodeKind::Inline {
                check: Some(check), ..
            } => require(&mut check.exit, Lifetimes::MayBeLeftOut),
            NodeKind::Computed { exit, .. } => require(exit, Lifetimes::MayBeLeftOut),
            _ => {}
        }
    }
}

fn require_constant(size: &mut Option<Code>, what: &str, errors: &mut Diagnostics) {
    if let Some(size) = size
        && let Some(this) = reads_self(size)
    {
        errors.report(
            this,
            format_args!("{what} must be a constant, and cannot read `self`"),
            "its room is stored inline, so write a number, a `const`, or a const parameter of the item",
        );
        *size = quote!(1);
    }
}

/// Where the expression says `self.`, and not the `self::` of a path.
fn reads_self(size: &Code) -> Option<Span> {
    let tokens = Vec::from_iter(size.clone());
    tokens.windows(2).find_map(|pair| match pair {
        [TokenTree::Ident(word), TokenTree::Punct(dot)]
            if word == "self" && dot.as_char() == '.' =>
        {
            Some(word.span())
        }
        _ => None,
    })
}

fn require_whole(ty: &mut Type, lifetimes: Lifetimes, errors: &mut Diagnostics) {
    let (problem, help) = match ty {
        Type::Infer(_) => (
            "`_` cannot stand for a type here",
            "an item's types are declared before its code runs, so write the whole type",
        ),
        Type::ImplTrait(_) => (
            "`impl Trait` cannot stand for a type here",
            "name the type, add a type parameter to the item, or use a `dyn` type: for a future, that is `BoxTask<Output>`",
        ),
        _ => {
            let (inner, leaves_out_lifetime) = parts(ty);
            if !leaves_out_lifetime || lifetimes == Lifetimes::MayBeLeftOut {
                for ty in inner {
                    require_whole(ty, lifetimes, errors);
                }
                return;
            }
            (
                "this type outlives the call, so it cannot leave out a lifetime",
                "own the data, as a `String` does, or name the lifetime: `'static`, or a parameter of the item",
            )
        }
    };
    errors.push(error_over(&ty, problem, help));
    *ty = unknown_type();
}

/// The types directly inside it, and whether it leaves out a lifetime of its own. Those in
/// `fn(&T)` and `Fn(&T)` are the function's, so it does not look into them.
fn parts(ty: &mut Type) -> (Vec<&mut Type>, bool) {
    let (mut inner, mut is_left_out) = (Vec::new(), false);
    match ty {
        Type::Reference(reference) => {
            is_left_out = reference.lifetime.as_ref().is_none_or(|it| it.ident == "_");
            inner.push(&mut *reference.elem);
        }
        Type::Path(path) => is_left_out = add_arguments(&mut path.path, &mut inner),
        Type::TraitObject(object) => {
            for bound in &mut object.bounds {
                is_left_out |= match bound {
                    TypeParamBound::Trait(bound) => add_arguments(&mut bound.path, &mut inner),
                    TypeParamBound::Lifetime(lifetime) => lifetime.ident == "_",
                    _ => false,
                };
            }
        }
        Type::Tuple(tuple) => inner.extend(&mut tuple.elems),
        Type::Array(syn::TypeArray { elem, .. })
        | Type::Group(syn::TypeGroup { elem, .. })
        | Type::Paren(syn::TypeParen { elem, .. })
        | Type::Slice(syn::TypeSlice { elem, .. }) => inner.push(elem),
        _ => {}
    }
    (inner, is_left_out)
}

/// Adds the path's type arguments to `types`, and says whether `'_` is among the others.
fn add_arguments<'a>(path: &'a mut Path, types: &mut Vec<&'a mut Type>) -> bool {
    let mut has_anonymous = false;
    for segment in &mut path.segments {
        let PathArguments::AngleBracketed(arguments) = &mut segment.arguments else {
            continue;
        };
        for argument in &mut arguments.args {
            match argument {
                GenericArgument::Lifetime(lifetime) => has_anonymous |= lifetime.ident == "_",
                GenericArgument::Type(ty) => types.push(ty),
                GenericArgument::AssocType(binding) => types.push(&mut binding.ty),
                _ => {}
            }
        }
    }
    has_anonymous
}

#[cfg(test)]
mod tests {
    use crate::tests::{in_machine, problems};

    fn count(statement: &str) -> usize {
        problems(in_machine(&format!("state a; start -> a; {statement}"))).len()
    }

    #[test]
    fn only_a_type_that_rustc_would_refuse_is_refused() {
        let refused = [
            "&str",
            "Cow<'_, str>",
            "[(u8, &'_ T); 2]",
            "Vec<_>",
            "Box<dyn T + '_>",
            "Box<dyn T<Item = &u8>>",
            "Option<impl Fn()>",
        ];
        for ty in refused {
            assert_eq!(count(&format!("var v: {ty} = x;")), 1, "{ty}");
        }
        let accepted = [
            "&'static str",
            "fn(&u8, _: u8) -> &u8",
            "Box<dyn Fn(&u8) -> &u8>",
            "ty!(_, &u8)",
            "Box<dyn for<'a> T<&'a u8>>",
        ];
        for ty in accepted {
            assert_eq!(count(&format!("var v: {ty} = x;")), 0, "{ty}");
        }
    }

    #[test]
    fn what_lasts_only_for_a_call_may_borrow() {
        assert_eq!(count("input Event<'_>;"), 0);
        assert_eq!(
            count("state b(name: &str) = B::new(name); a -> b(x) if y;"),
            0
        );
        assert_eq!(count("state b(name: &str); a -> b(x) if y;"), 1);
    }
}
