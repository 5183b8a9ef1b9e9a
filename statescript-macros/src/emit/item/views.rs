//! The accessors behind `states()` and `states_mut()`.

use super::parts::Views;
use crate::code::Tokens;
use crate::emit::context::{Context, fields};
use crate::emit::tokens::{declared, ident};
use crate::ir::NodeId;

pub fn impls(cx: &Context, views: &Views) -> Tokens {
    if views.accessors.is_empty() && views.pools.is_empty() {
        return code!(
            use __rt::NoStates as __States;
        );
    }
    let item = cx.applied(&cx.item.header.name);
    let mut generics = cx.item.header.generics.clone();
    generics.params.insert(
        0,
        syn::GenericParam::Lifetime(syn::LifetimeParam::new(syn::Lifetime {
            apostrophe: proc_macro2::Span::mixed_site(),
            ident: ident("__s"),
        })),
    );
    let (generics, _, bounds) = generics.split_for_impl();
    let mut shared = Tokens::new();
    let mut mutable = Tokens::new();
    for (node, get, get_mut) in &views.accessors {
        let name = declared(&cx.node(*node).name);
        let ty = instance_type(cx, *node);
        let view = view(cx, *node, &ty);
        shared.push(code!(#[inline] pub fn #name(self) -> __rt::Option<#view> { #get }));
        mutable
            .push(code!(#[inline] pub fn #name(self) -> __rt::Option<&'__s mut #ty> { #get_mut }));
    }
    for (node, get, get_mut) in &views.pools {
        let (name, ty) = (declared(&cx.node(*node).name), instance_type(cx, *node));
        let view = view(cx, *node, &ty);
        let iterator = code!(impl ::core::iter::ExactSizeIterator);
        shared.push(code!(#[inline] pub fn #name(self) -> #iterator<Item = #view> { #get }));
        mutable.push(
            code!(#[inline] pub fn #name(self) -> #iterator<Item = &'__s mut #ty> { #get_mut }),
        );
    }
    code! {
        __rt::states_wrapper!(__States);

        impl #generics __States<&'__s #item> #bounds { #shared }
        impl #generics __States<&'__s mut #item> #bounds { #mutable }
    }
}

/// An instance of a pool may have no value.
fn instance_type(cx: &Context, node: NodeId) -> Tokens {
    fields::value_type(cx, node).unwrap_or_else(|| code!(()))
}

/// What `states()` gives for a value of the type `ty`.
fn view(cx: &Context, node: NodeId, ty: &Tokens) -> Tokens {
    if cx.node(node).is_typed() {
        code!(<#ty as __rt::State>::View<'__s>)
    } else {
        code!(&'__s #ty)
    }
}
