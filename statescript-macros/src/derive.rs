//! Turns the input of each of the three derives into Rust.

use crate::code::Tokens;
use crate::diagnostic::Diagnostics;
use crate::emit;
use crate::ir::derive::StateDerive;
use proc_macro2::TokenStream;
use quote::quote;
use statescript_syntax::derive::{Role, read};

pub fn state(input: TokenStream) -> TokenStream {
    run(input, Role::State, |model| emit::derive_state(&model))
}

pub fn exit_events(input: TokenStream) -> TokenStream {
    run(input, Role::ExitEvents, |model| {
        emit::derive_exit_events(&model.subject)
    })
}

pub fn ports(input: TokenStream) -> TokenStream {
    run(input, Role::Ports, |model| {
        emit::derive_ports(&model.subject)
    })
}

/// Expands even a faulty input as far as it goes, so that its uses raise no further errors.
fn run(input: TokenStream, role: Role, expand: fn(StateDerive) -> Tokens) -> TokenStream {
    let mut errors = Diagnostics::default();
    let input = errors.keep(syn::parse2(input));
    let expansion = input.map(|input| expand(read(input, role, &mut errors)).stream());
    quote!(#errors #expansion)
}
