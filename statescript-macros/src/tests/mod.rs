//! What the tests of each stage share, and the tests that run through all of them.

mod mutation;
mod parsing;
mod samples;
mod snapshots;

use crate::pipeline::{self, Outcome};
use proc_macro2::TokenStream;

pub fn tokens(source: &str) -> TokenStream {
    source.parse().expect("the test's source is balanced")
}

/// The first line of each error.
pub fn problems(input: TokenStream) -> Vec<String> {
    let messages = pipeline::analyse(input)
        .into_iter()
        .flat_map(|outcome| match outcome {
            Outcome::Broken(errors, _) => errors.messages(),
            _ => Vec::new(),
        });
    messages
        .map(|message| message.lines().take(1).collect())
        .collect()
}
