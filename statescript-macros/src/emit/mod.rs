//! Turns checked items into Rust. Nothing here can fail.
//!
//! Users' code runs in methods of `NameVars`, so that their `self` is the real one. The dispatch
//! code lives there too, and is handed the rest of the item's storage.

/// Like `quote!`, with local names that users' code can neither see nor disturb.
macro_rules! code {
    ($($tokens:tt)*) => {
        quote::quote_spanned!(proc_macro2::Span::mixed_site()=> $($tokens)*)
    };
}

mod api;
mod context;
mod derive;
mod embed;
mod fields;
mod fit;
mod graph;
mod layout;
mod machine;
mod mentions;
mod open_types;
mod save;
mod state_enum;
mod state_types;
mod std_traits;
mod stub;
mod thresholds;
mod tokens;
mod traits;
mod vars;
mod verify;

pub use derive::{derive_exit_events, derive_ports, derive_state};
pub use stub::stub;

use crate::ir::{Body, Item};
use crate::resolve::Gaps;
use context::Context;
use proc_macro2::TokenStream;
use std_traits::Field;

/// What differs between the expansions of a graph and of a machine.
struct Parts {
    /// The item's fields beside its vars, each with its value in a new item.
    fields: Vec<(Field, TokenStream)>,
    /// Hidden types that those fields name.
    types: TokenStream,
    /// Items that need no name outside the expansion.
    items: TokenStream,
    /// Methods of `NameVars`.
    dispatch: TokenStream,
    /// Public methods that only this kind has, or has in its own way.
    methods: TokenStream,
    /// The accessors behind `states()` and `states_mut()`.
    views: api::Views,
    bodies: traits::Bodies,
    std_bodies: std_traits::Bodies,
}

pub fn item(mut item: Item) -> TokenStream {
    open_types::add_bounds(&mut item);
    expand(&Context::new(&item, false))
}

fn expand(cx: &Context) -> TokenStream {
    let mut parts = match &cx.item.body {
        Body::Graph(graph) => graph::expand(cx, graph),
        Body::Machine(machine) => machine::expand(cx, machine),
    };
    parts.fields.splice(..0, layout::nested_first(cx));
    let declarations = [
        api::declaration(cx, &parts),
        vars::declaration(cx),
        state_enum::declaration(cx),
        fields::declarations(cx),
        cx.types.aliases(cx),
    ];
    let impls = [
        api::methods(cx, &parts),
        api::views(cx, &parts.views),
        vars::impls(cx),
        state_enum::impls(cx),
        fit::impls(cx),
        traits::impls(cx, &parts.bodies),
        std_traits::for_item(cx, &parts),
        verify::at_once(cx, &Gaps::default()),
    ];
    let Context { runtime, lints, .. } = cx;
    let Parts {
        types,
        items,
        dispatch,
        ..
    } = &parts;
    let vars_impl = cx.impl_for(&cx.vars_name);
    let ports = cx.types.port_constants();
    // Users' code comes before the texts that quote it. rust-analyzer expands once with a marker at
    // the caret and once without, and completes only if the caret has the same offset in both.
    code! {
        #lints
        #[allow(clippy::ptr_arg, clippy::too_many_arguments)]
        const _: () = {
            use #runtime as __rt;
            use __rt::{Bits as _, Observer as _};
            #vars_impl { #dispatch #ports }
            #items
            #(#impls)*
        };
        #(#declarations)*
        #types
    }
}
