//! Turns each item of a `graph!` into Rust, or into its errors and a stub.

use crate::emit;
use proc_macro2::TokenStream;
use quote::ToTokens;
pub use statescript_syntax::pipeline::{Outcome, analyse};

pub fn graph(input: TokenStream) -> TokenStream {
    let expansions = analyse(input).into_iter().map(|outcome| match outcome {
        Outcome::Valid(item) => emit::item(item).stream(),
        Outcome::Broken(errors, Some((item, gaps))) => emit::stub(item, &gaps, errors).stream(),
        Outcome::Broken(errors, None) => errors.into_token_stream(),
        Outcome::Deferred(invocations) => invocations,
        Outcome::Disabled => TokenStream::new(),
    });
    expansions.collect()
}
