//! The parameters of nodes: the structs that inline states keep them in, and their defaults.

use super::Context;
use super::derives::derived;
use super::embed::Embed;
use super::generics::is_generic;
use super::naming::{default_name, hidden_name};
use crate::code::Tokens;
use crate::emit::tokens::{declared, ident, only_if, with_input_lifetime};
use crate::ir::{NodeId, NodeKind, Param};
use crate::names::plain;
use proc_macro2::Ident;

/// A struct for each inline state with parameters, named like the state so that errors read well.
///
/// They are generic over their fields' types, which the module could not always see.
pub fn declarations(cx: &Context) -> Tokens {
    let structs: Tokens = (cx.item.nodes.iter().filter(|node| node.has_fields()))
        .map(|node| {
            let name = declared(&node.name);
            let fields = node.params.iter().map(|param| declared(&param.name));
            let types: Vec<_> = (0..node.params.len())
                .map(|at| ident(&format!("__T{at}")))
                .collect();
            code! {
                #[derive(
                    ::core::clone::Clone,
                    ::core::marker::Copy,
                    ::core::fmt::Debug,
                    ::core::cmp::PartialEq,
                    ::core::hash::Hash,
                )]
                pub struct #name<#(#types),*> { #(pub #fields: #types),* }

                impl<#(#types: ::core::cmp::Eq),*> ::core::cmp::Eq for #name<#(#types),*> {}
            }
        })
        .collect();
    let (module, lints) = (hidden_name(cx.item, "fields"), &cx.lints);
    only_if(
        !structs.is_empty(),
        || code!(#lints #[doc(hidden)] mod #module { #structs }),
    )
}

pub fn struct_path(cx: &Context, node: NodeId) -> Tokens {
    let module = hidden_name(cx.item, "fields");
    let name = declared(&cx.node(node).name);
    code!(#module::#name)
}

/// The type of the struct that holds an inline state's parameters.
pub fn struct_type(cx: &Context, node: NodeId) -> Tokens {
    let path = struct_path(cx, node);
    let types = cx.node(node).params.iter().map(|param| {
        let (runtime, ty) = (&cx.runtime, &param.ty);
        match verdict(cx, node, param) {
            Some(verdict) => code!(<#verdict as #runtime::Admit<#ty>>::State),
            None => code!(#ty),
        }
    });
    code!(#path<#(#types),*>)
}

/// The `Verdict` on whether a stored parameter has the traits that the item derives, if it derives
/// any. rustc shows its name.
pub fn verdict(cx: &Context, node: NodeId, param: &Param) -> Option<Ident> {
    let node = cx.node(node);
    let is_probed = node.has_fields() && !derived(cx).is_empty() && !is_generic(cx.item, &param.ty);
    let [param, node, item] = [&param.name, &node.name, &cx.item.header.name];
    is_probed.then(|| {
        ident(&format!(
            "check_of_{}_of_{}_in_{}",
            plain(param),
            plain(node),
            plain(item)
        ))
    })
}

fn argument_names(cx: &Context, node: NodeId) -> Vec<Ident> {
    (0..cx.node(node).params.len())
        .map(|at| ident(&format!("argument{at}")))
        .collect()
}

/// The type of the node's arguments.
pub fn tuple_type(cx: &Context, node: NodeId) -> Tokens {
    let types = cx.node(node).params.iter().map(|param| &param.ty);
    code!((#(#types,)*))
}

/// The last parameter of the method that enters `node`: its arguments, as a tuple.
pub fn parameter(cx: &Context, node: NodeId) -> Tokens {
    let names = argument_names(cx, node);
    only_if(!names.is_empty(), || {
        let ty = tuple_type(cx, node);
        code!((#(#names,)*): #ty,)
    })
}

/// Binds the arguments of [`parameter`] to the user's names. Also gives those names, as a pattern.
pub fn bind_by_name(cx: &Context, node: NodeId) -> (Tokens, Option<Tokens>) {
    let (names, arguments): (Vec<_>, _) = (
        cx.node(node)
            .params
            .iter()
            .map(|param| &param.name)
            .collect(),
        argument_names(cx, node),
    );
    (
        code!(#(let #names = #arguments; let _ = &#names;)*),
        (!names.is_empty()).then(|| code!(#(#names),*)),
    )
}

/// The state's value, built from the arguments of [`parameter`]. It is `None` if it has no value.
pub fn build_value(cx: &Context, node: NodeId) -> Option<Tokens> {
    build_value_among(cx, node, cx.embed())
}

/// Likewise, with more names for the state's expression.
pub fn build_value_among<'a>(cx: &Context<'a>, node: NodeId, names: Embed<'a>) -> Option<Tokens> {
    let declaration = cx.node(node);
    let arguments = declaration.params.iter().zip(argument_names(cx, node));
    if let NodeKind::Typed { init, .. } = &declaration.kind {
        let embed = arguments.fold(names, |embed: Embed, (param, argument)| {
            embed.name(&param.name, code!(#argument))
        });
        let (ty, init) = (cx.types.of_node(node), embed.expr(init));
        // The second type is the same, but an error if it is no state.
        let (written, checked) = (&ty.written, &ty.name);
        return Some(code!({ let value: #written = #init; let value: #checked = value; value }));
    }
    let fields = arguments.map(|(param, argument)| {
        let name = declared(&param.name);
        code!(#name: #argument)
    });
    let path = struct_path(cx, node);
    declaration
        .has_fields()
        .then(|| code!(#path { #(#fields),* }))
}

/// A method for each default, so that it sees none of the names around the place that needs it.
pub fn defaults(cx: &Context) -> Tokens {
    let Context {
        this, context_type, ..
    } = cx;
    let mut methods = Tokens::new();
    for (id, node) in cx.item.nodes.iter().enumerate() {
        for (at, param) in node.params.iter().enumerate() {
            if let Some(default) = &param.default {
                let (name, value) = (default_name(id, at), cx.embed().expr(default));
                let ty = with_input_lifetime(&param.ty);
                methods.push(code! {
                    #[inline]
                    fn #name<'__i>(&mut #this, ctx: &mut #context_type) -> #ty { #value }
                });
            }
        }
    }
    methods
}

/// The type of a state's value, if it has one.
pub fn value_type(cx: &Context, node: NodeId) -> Option<Tokens> {
    if cx.node(node).is_typed() {
        Some(cx.types.of_node(node).name.clone())
    } else {
        cx.node(node).has_fields().then(|| struct_type(cx, node))
    }
}
