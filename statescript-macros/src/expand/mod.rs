//! Turns checked items into Rust.

use crate::ir::derive::{StateDerive, Subject};
use crate::ir::{Item, Stub};
use proc_macro2::TokenStream;

pub fn item(_: &Item) -> TokenStream {
    TokenStream::new()
}

pub fn stub(_: &Stub) -> TokenStream {
    TokenStream::new()
}

pub fn derive_state(_: &StateDerive) -> TokenStream {
    TokenStream::new()
}

pub fn derive_exit_events(_: &Subject) -> TokenStream {
    TokenStream::new()
}

pub fn derive_ports(_: &Subject) -> TokenStream {
    TokenStream::new()
}
