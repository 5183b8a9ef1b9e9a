//! The item's struct, and the public methods that graphs and machines share.

use super::parts::{Parts, Views};
use super::{std_traits, vars};
use crate::code::Tokens;
use crate::describe;
use crate::emit::context::Context;
use crate::emit::tokens::only_if;
use crate::names::plain;

pub fn declaration(cx: &Context, parts: &Parts) -> Tokens {
    let header = &cx.item.header;
    let docs = describe::written_docs(&header.docs);
    let attributes = &header.other_attrs;
    let vis = &header.vis;
    let name = &header.name;
    let generics = &header.generics;
    let bounds = &header.generics.where_clause;
    let lints = &cx.lints;
    let description = cx
        .if_sound(|| describe::rustdoc(cx.item))
        .unwrap_or_default();
    let derives = std_traits::foreign_derives(cx).collect::<Vec<_>>();
    let derives = only_if(!derives.is_empty(), || code!(#[derive(#(#derives),*)]));
    let vars = cx.applied(&cx.vars_name);
    let fields = parts.fields.iter().map(|(field, _)| field);
    code! {
        #docs
        #[doc = #description]
        #lints
        #derives
        #(#attributes)*
        #vis struct #name #generics #bounds { __vars: #vars, #(#fields,)* }
    }
}

pub fn methods(cx: &Context, parts: &Parts) -> Tokens {
    let header = cx.impl_for(&cx.item.header.name);
    let parameters = vars::parameters(cx);
    let default = only_if(parameters.is_empty(), || {
        let header = cx.impl_trait(&code!(::core::default::Default));
        code!(#header { #[inline] fn default() -> Self { Self::new() } })
    });
    let constness = vars::constness(cx);
    let vars = vars::initial(cx);
    let setters = vars::setters(cx);
    let fields = parts.fields.iter().map(|(field, value)| {
        let name = &field.name;
        code!(#name: #value)
    });
    let common = common_methods(cx, &parts.views);
    let own = &parts.methods;
    let type_info = |node| cx.types.of_node(node).type_info();
    let info = (cx.if_sound(|| describe::info(cx.item, &code!(__rt), &type_info)))
        .unwrap_or_else(|| code!(&__rt::Info::new("", &[], 0, 0, &[], &[])));
    code! {
        #header {
            /// Its nodes, ports, wires and rules, with those of what is nested in it.
            pub const INFO: &'static __rt::Info = #info;

            /// Makes one whose status is `Ready`. No hook runs.
            #[inline]
            #[must_use]
            pub #constness fn new(#parameters) -> Self {
                Self { __vars: #vars, #(#fields,)* }
            }

            #setters
            #common
            #own
        }
        #default
    }
}

/// Calls the runtime's template of the methods that every item has.
fn common_methods(cx: &Context, views: &Views) -> Tokens {
    let (context, exit) = (&cx.context_type, &cx.exit_type);
    let input = cx.input_type().map(|input| code!(input: #input,));
    let vars = cx.applied(&cx.vars_name);
    let before_change = &views.before_change;
    let names: Vec<_> = (views.accessors.iter().take(8))
        .map(|(node, ..)| format!("`{}()`", plain(&cx.node(*node).name)))
        .collect();
    let mut accessors = match names.len() {
        0 => String::new(),
        _ => format!(
            "\nEach state with a value has a method that gives an `Option`, such as {}.",
            names.join(", ")
        ),
    };
    if !views.pools.is_empty() {
        accessors += "\nEach pool has a method that gives an iterator over its instances.";
    }
    if accessors.is_empty() {
        accessors += "\nHere no state has a value.";
    }
    code! {
        __rt::item_methods! {
            context: #context,
            #input
            exit: #exit,
            vars: #vars,
            states: __States,
            accessors: #accessors,
            before_change(self): { #before_change },
        }
    }
}
