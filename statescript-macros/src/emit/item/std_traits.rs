//! `Clone`, `Debug` and their like, bounded by what is stored and not by the generic parameters.

use super::parts::{Field, Parts, StdBodies};
use crate::code::Tokens;
use crate::emit::context::derives::{StdTrait, derived};
use crate::emit::context::fields::value_type;
use crate::emit::context::{Context, is_generic};
use crate::emit::tokens::ident;
use crate::names::plain;
use proc_macro2::Ident;
use statescript_syntax::check::can_derive;
use syn::Path;

/// Its other derives, which go on the struct as they are.
pub fn foreign_derives<'a>(cx: &Context<'a>) -> impl Iterator<Item = &'a Path> {
    let header = &cx.item.header;
    (header.derives.iter())
        .filter(|path| StdTrait::named(path).is_none() && can_derive(header, path))
}

/// Every derived trait, field by field, for a struct with the item's generics.
pub fn for_struct(cx: &Context, name: &Ident, fields: &[Field]) -> Tokens {
    derived(cx)
        .into_iter()
        .map(|which| by_fields(cx, which, name, fields))
        .collect()
}

pub fn by_fields(cx: &Context, which: StdTrait, name: &Ident, fields: &[Field]) -> Tokens {
    let path = which.path();
    // An error about a field points at its type.
    let each = |call: &dyn Fn(&Ident) -> Tokens| -> Vec<Tokens> {
        let calls = fields.iter().map(|Field { name, ty }| {
            let call = call(name);
            code!(<#ty as #path>::#call)
        });
        calls.collect()
    };
    let names = fields.iter().map(|field| &field.name);
    let body = match which {
        StdTrait::Copy | StdTrait::Eq => Tokens::new(),
        StdTrait::Clone => {
            let clones = each(&|name| code!(clone(&self.#name)));
            code!(Self { #(#names: #clones),* })
        }
        StdTrait::PartialEq => {
            let equal = each(&|name| code!(eq(&self.#name, &other.#name)));
            code!(true #(&& #equal)*)
        }
        StdTrait::Hash => {
            let hashes = each(&|name| code!(hash(&self.#name, hasher)));
            code!(#(#hashes;)*)
        }
        StdTrait::Debug => {
            let shown = names.filter(|name| *name != "__generics").map(|name| {
                let text = plain(name);
                let value = code_at!(name.span()=> #name);
                code!(fields.field(#text, &self.#value);)
            });
            shown.collect()
        }
    };
    let stored = fields.iter().map(|field| field.ty.clone()).collect();
    implement(cx, which, name, stored, &body)
}

/// `stored` are the types that must have the trait too.
fn implement(
    cx: &Context,
    which: StdTrait,
    name: &Ident,
    mut stored: Vec<Tokens>,
    body: &Tokens,
) -> Tokens {
    let path = which.path();
    let (generics, arguments, bounds) = cx.item.header.generics.split_for_impl();
    let own_bounds = bounds.into_iter().flat_map(|bounds| &bounds.predicates);
    stored.retain(|ty| is_generic(cx.item, ty));
    let text = plain(name);
    let method = match which {
        StdTrait::Copy | StdTrait::Eq => Tokens::new(),
        StdTrait::Clone => code!(#[inline] fn clone(&self) -> Self { #body }),
        StdTrait::PartialEq => code!(fn eq(&self, other: &Self) -> bool { #body }),
        StdTrait::Hash => {
            code!(fn hash<__H: ::core::hash::Hasher>(&self, hasher: &mut __H) { #body })
        }
        StdTrait::Debug => code! {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                let fields = &mut f.debug_struct(#text);
                #body
                fields.finish()
            }
        },
    };
    code! {
        #[automatically_derived]
        impl #generics #path for #name #arguments where #(#own_bounds,)* #(#stored: #path,)* {
            #method
        }
    }
}

/// The derived traits of the item itself.
pub fn for_item(cx: &Context, parts: &Parts) -> Tokens {
    let name = &cx.item.header.name;
    let vars = Field::new(ident("__vars"), cx.applied(&cx.vars_name));
    let mut fields = vec![vars.clone()];
    for (field, _) in &parts.fields {
        fields.push(field.clone());
    }
    let StdBodies { debug, comparison } = &parts.std_bodies;
    let impls = derived(cx).into_iter().map(|which| {
        let body = match (which, comparison) {
            (StdTrait::Debug, _) => {
                let vars =
                    (!cx.item.vars.is_empty()).then(|| code!(fields.field("vars", &self.__vars);));
                code!(fields.field("status", &self.status()); #vars #debug)
            }
            (StdTrait::PartialEq, Some((equal, _))) => code!(self.__vars == other.__vars && #equal),
            (StdTrait::Hash, Some((_, hash))) => {
                code!(::core::hash::Hash::hash(&self.__vars, hasher); #hash)
            }
            (StdTrait::Eq, Some(_)) => Tokens::new(),
            _ => return by_fields(cx, which, name, &fields),
        };
        let mut stored = Vec::new();
        for &node in &cx.states {
            stored.extend(value_type(cx, node));
        }
        stored.push(vars.ty.clone());
        implement(cx, which, name, stored, &body)
    });
    impls.collect()
}
