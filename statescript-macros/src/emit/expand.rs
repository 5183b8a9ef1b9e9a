//! Puts an item together from the parts of its kind and those that all items share.

use super::context::{Context, fields, generics};
use super::item::parts::Parts;
use super::item::{api, depth, state_enum, std_traits, traits, vars, views};
use super::{graph, machine, verify};
use crate::code::Tokens;
use crate::ir::{Body, Item};
use crate::resolve::Gaps;

pub fn item(mut item: Item) -> Tokens {
    generics::add_bounds(&mut item);
    expand(&Context::new(&item, false))
}

pub fn expand(cx: &Context) -> Tokens {
    let mut parts = match &cx.item.body {
        Body::Graph(graph) => graph::expand(cx, graph),
        Body::Machine(machine) => machine::expand(cx, machine),
    };
    parts.fields.splice(..0, depth::nested_first(cx));
    let declarations = [
        api::declaration(cx, &parts),
        vars::declaration(cx),
        state_enum::declaration(cx),
        fields::declarations(cx),
        verify::verdicts(cx),
    ];
    let impls = [
        api::methods(cx, &parts),
        views::impls(cx, &parts.views),
        vars::impls(cx),
        state_enum::impls(cx),
        cx.fit_impls(),
        traits::impls(cx, &parts.bodies),
        std_traits::for_item(cx, &parts),
        verify::at_once(cx, &Gaps::default()),
        verify::room_to_hold(cx, false),
    ];
    let Context { runtime, lints, .. } = cx;
    let Parts {
        types,
        items,
        dispatch,
        ..
    } = &parts;
    let vars_impl = cx.impl_for(&cx.vars_name);
    let (values, ports) = (vars::methods(cx), cx.types.port_constants());
    // Users' code comes before the texts that quote it. rust-analyzer expands once with a marker at
    // the caret and once without, and completes only if the caret has the same offset in both.
    code! {
        #lints
        #[allow(clippy::ptr_arg, clippy::too_many_arguments)]
        const _: () = {
            use #runtime as __rt;
            #vars_impl { #dispatch #values #ports }
            #items
            #(#impls)*
        };
        #(#declarations)*
        #types
    }
}
