//! Coverage-guided fuzzing of the macros, which must neither panic nor hang, nor add a syntax error.
//!
//! `run` starts it. An input is a Rust file, so that the project's own tests serve as seeds.

#![no_main]

extern crate proc_macro;

// A procedural macro crate cannot be linked into a program, so its modules are compiled in here.
#[macro_use]
#[path = "../../statescript-macros/src/code/mod.rs"]
mod code;

#[path = "../../statescript-macros/src/analysis/mod.rs"]
mod analysis;
#[path = "../../statescript-macros/src/derive.rs"]
mod derive;
#[expect(dead_code, reason = "part of it serves only the runtime")]
#[path = "../../statescript-macros/src/describe/mod.rs"]
mod describe;
#[path = "../../statescript-macros/src/emit/mod.rs"]
mod emit;
#[path = "../../statescript-macros/src/layout/mod.rs"]
mod layout;
#[path = "../../statescript-macros/src/lower/mod.rs"]
mod lower;
#[path = "../../statescript-macros/src/tests/parsing.rs"]
mod parsing;
#[path = "../../statescript-macros/src/pipeline.rs"]
mod pipeline;

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use statescript_syntax::{diagnostic, ir, names, resolve, sorted_set, syntax};

/// Expands each `graph!`, and runs the derives on each item that has an attribute.
fn expand_file(file: TokenStream) {
    let tokens: Vec<_> = file.into_iter().collect();
    let ends_item = |token: &TokenTree| match token {
        TokenTree::Group(group) => group.delimiter() == Delimiter::Brace,
        TokenTree::Punct(punct) => punct.as_char() == ';',
        _ => false,
    };
    for item in tokens.split_inclusive(ends_item) {
        match item {
            [.., TokenTree::Ident(name), _, TokenTree::Group(body)] if name == "graph" => {
                parsing::assert_output_parses(&body.stream());
            }
            [TokenTree::Punct(hash), ..] if hash.as_char() == '#' => {
                for derive in [derive::state, derive::exit_events, derive::ports] {
                    derive(item.iter().cloned().collect());
                }
            }
            _ => {}
        }
    }
}

libfuzzer_sys::fuzz_target!(|source: &str| {
    if let Ok(file) = source.parse() {
        expand_file(file);
    }
});
