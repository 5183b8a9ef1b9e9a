//! What a few small inputs expand to, for a reader to review. The methods that every item has are
//! one call of `item_methods!`, in the runtime's `engine/templates`.
//!
//! `UPDATE_EXPECT=1 cargo test -p statescript-macros snapshots` records them again.

use super::tokens;
use crate::{derive, pipeline};
use expect_test::expect_file;
use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use quote::ToTokens;
use std::fs;

const LEFT_OUT: [&str; 5] = [
    "allow",
    "automatically_derived",
    "doc",
    "inline",
    "must_use",
];

const DOOR: &str = "\
machine Door(world: &mut World) {
    state shut;
    state ajar { enter { world.creak(); } }
    start -> shut;
    shut -> ajar if world.is_pushed();
    ajar -> shut after 2s;
}";

fn assert_expansion(name: &str, expand: fn(TokenStream) -> TokenStream, source: &str) {
    let file = syn::parse2(expand(tokens(source))).expect("the expansion is Rust");
    let quoted: Vec<_> = source.lines().map(|line| format!("// {line}\n")).collect();
    let text = format!("{}\n{}", quoted.concat(), prettyplease::unparse(&file));
    expect_file![format!("../../snapshots/{name}.expanded")].assert_eq(&text);
}

/// A whole item, without the attributes that say nothing of what it does.
fn item(input: TokenStream) -> TokenStream {
    without_attributes(pipeline::graph(input))
}

fn without_attributes(code: TokenStream) -> TokenStream {
    let is_left_out = |token: &TokenTree| {
        let TokenTree::Group(group) = token else {
            return false;
        };
        let first = group.stream().into_iter().next();
        first.is_some_and(|name| LEFT_OUT.contains(&&*name.to_string()))
    };
    let (mut tokens, mut kept) = (code.into_iter().peekable(), TokenStream::new());
    while let Some(token) = tokens.next() {
        match token {
            TokenTree::Punct(hash)
                if hash.as_char() == '#' && tokens.next_if(is_left_out).is_some() => {}
            TokenTree::Group(group) => {
                Group::new(group.delimiter(), without_attributes(group.stream()))
                    .to_tokens(&mut kept);
            }
            other => other.to_tokens(&mut kept),
        }
    }
    kept
}

#[test]
fn state() {
    let source = "#[state(exits = ChaseExit, input = Order<'_>, timed)]\nstruct Chase;";
    assert_expansion("state", derive::state, source);
}

#[test]
fn exit_events() {
    assert_expansion(
        "exit_events",
        derive::exit_events,
        "enum ChaseExit { Caught(Enemy), Lost }",
    );
}

#[test]
fn machine() {
    assert_expansion("machine", item, DOOR);
}

#[test]
fn graph() {
    let source = "\
graph Bomb(world: &mut World) {
    state fuse = Timer::secs(3);
    action explode { world.boom(); }
    start -> fuse;
    fuse.Done -> explode;
}";
    assert_expansion("graph", item, source);
}

/// The same command records the manual's excerpt again.
#[test]
fn the_manual_shows_what_is_emitted() {
    const OPENING: &str = "```rust,ignore\n";
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/performance.md");
    let page = fs::read_to_string(path).expect("the manual is beside this crate");
    assert!(DOOR.lines().all(|line| page.contains(line.trim())));

    let update = function(item(tokens(DOOR)), "__update").expect("a machine has an update");
    let update = prettyplease::unparse(&syn::parse2(update).expect("it is Rust"));
    let (before, rest) = page.split_once(OPENING).expect("the page has an excerpt");
    let (_, after) = rest.split_once("```").expect("the excerpt ends");
    expect_file![path].assert_eq(&format!("{before}{OPENING}{update}```{after}"));
}

/// The first function of this name, at any depth.
fn function(code: TokenStream, name: &str) -> Option<TokenStream> {
    let tokens = Vec::from_iter(code);
    let is_body = |token: &TokenTree| matches!(token, TokenTree::Group(group) if group.delimiter() == Delimiter::Brace);
    (0..tokens.len()).find_map(|at| match &tokens[at..] {
        [TokenTree::Group(group), ..] => function(group.stream(), name),
        rest @ [TokenTree::Ident(keyword), TokenTree::Ident(own), ..]
            if keyword == "fn" && own == name =>
        {
            Some(
                rest[..=rest.iter().position(is_body)?]
                    .iter()
                    .cloned()
                    .collect(),
            )
        }
        _ => None,
    })
}
