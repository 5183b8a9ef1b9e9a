//! What a few small inputs expand to, for a reader to review. The methods that every item has are
//! one call of `item_methods!`, in the runtime's `engine/templates`.
//!
//! `UPDATE_EXPECT=1 cargo test -p statescript-macros snapshots` records them again.

use super::tokens;
use crate::{derive, pipeline};
use expect_test::expect_file;
use proc_macro2::{Group, TokenStream, TokenTree};
use quote::ToTokens;

const LEFT_OUT: [&str; 5] = [
    "allow",
    "automatically_derived",
    "doc",
    "inline",
    "must_use",
];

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
    let source = "\
machine Door(world: &mut World) {
    state shut;
    state ajar { enter { world.creak(); } }
    start -> shut;
    shut -> ajar if world.is_pushed();
    ajar -> shut after 2s;
}";
    assert_expansion("machine", item, source);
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
