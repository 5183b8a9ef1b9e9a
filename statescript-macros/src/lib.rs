//! The procedural macros of statescript. Use them through the `statescript` crate.

#[macro_use]
mod code;

mod analysis;
mod derive;
mod describe;
mod emit;
mod layout;
mod lower;
mod pipeline;
#[cfg(test)]
mod tests;

use proc_macro::TokenStream;
use statescript_syntax::{diagnostic, ir, names, resolve, sorted_set, syntax};

/// Use this macro through the `statescript` crate, whose runtime its output needs.
#[proc_macro]
pub fn graph(input: TokenStream) -> TokenStream {
    pipeline::graph(input.into()).into()
}

/// Use this macro through the `statescript` crate, whose runtime its output needs.
#[proc_macro_derive(State, attributes(state))]
pub fn derive_state(input: TokenStream) -> TokenStream {
    derive::state(input.into()).into()
}

/// Use this macro through the `statescript` crate, whose runtime its output needs.
#[proc_macro_derive(ExitEvents, attributes(state))]
pub fn derive_exit_events(input: TokenStream) -> TokenStream {
    derive::exit_events(input.into()).into()
}

/// Use this macro through the `statescript` crate, whose runtime its output needs.
#[proc_macro_derive(Ports, attributes(state))]
pub fn derive_ports(input: TokenStream) -> TokenStream {
    derive::ports(input.into()).into()
}

/// Gives the runtime the items that spell Mermaid, so that they are written once.
#[doc(hidden)]
#[proc_macro]
pub fn __flowchart(_: TokenStream) -> TokenStream {
    describe::FLOWCHART
        .parse()
        .expect("it is this crate's own source")
}
