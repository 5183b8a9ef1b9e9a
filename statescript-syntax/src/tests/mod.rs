//! What the tests of each stage share, and the tests that run through all of them.

mod cfg;
mod forms;
mod tools;

use crate::ir::{Body, Graph, Item, Machine};
use crate::pipeline::{self, Outcome};
use proc_macro2::TokenStream;

pub fn tokens(source: &str) -> TokenStream {
    source.parse().expect("the test's source is balanced")
}

/// The only item of `input`, which must have no errors.
pub fn valid(input: TokenStream) -> Item {
    match pipeline::analyse(input).pop() {
        Some(Outcome::Valid(item)) => item,
        Some(Outcome::Broken(errors, _)) => panic!("{:#?}", errors.messages()),
        _ => panic!("the item has an undecided or false `cfg`"),
    }
}

pub fn in_graph(statements: &str) -> TokenStream {
    tokens(&format!("graph G(w: &mut World) {{ {statements} }}"))
}

pub fn in_machine(statements: &str) -> TokenStream {
    tokens(&format!("machine M(w: &mut World) {{ {statements} }}"))
}

pub fn graph(statements: &str) -> Graph {
    match valid(in_graph(statements)).body {
        Body::Graph(graph) => graph,
        Body::Machine(_) => panic!("a graph became a machine"),
    }
}

pub fn machine(statements: &str) -> Machine {
    match valid(in_machine(statements)).body {
        Body::Machine(machine) => machine,
        Body::Graph(_) => panic!("a machine became a graph"),
    }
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

/// Asserts that `code` has the tokens of `source`, however they are spaced.
#[track_caller]
pub fn assert_code(code: impl quote::ToTokens, source: &str) {
    let squeeze = |text: &str| text.replace(' ', "");
    assert_eq!(
        squeeze(&code.into_token_stream().to_string()),
        squeeze(source)
    );
}
