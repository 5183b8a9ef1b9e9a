//! What a few small inputs expand to, for a reader to review.
//!
//! `UPDATE_EXPECT=1 cargo test -p statescript-macros snapshots` records them again.

use super::tokens;
use crate::{derive, pipeline};
use expect_test::expect_file;
use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::{Expr, Item, Stmt};

fn assert_expansion(name: &str, expand: fn(TokenStream) -> TokenStream, source: &str) {
    let file = syn::parse2(expand(tokens(source))).expect("the expansion is Rust");
    let quoted: Vec<_> = source.lines().map(|line| format!("// {line}\n")).collect();
    let text = format!("{}\n{}", quoted.concat(), prettyplease::unparse(&file));
    expect_file![format!("../../snapshots/{name}.expanded")].assert_eq(&text);
}

/// The impl that runs the item, without the types and methods that are alike for all.
fn dispatch(input: TokenStream) -> TokenStream {
    let file: syn::File = syn::parse2(pipeline::graph(input)).expect("the expansion is Rust");
    let statements = file.items.iter().find_map(|item| match item {
        Item::Const(constant) => match &*constant.expr {
            Expr::Block(body) => Some(&body.block.stmts),
            _ => None,
        },
        _ => None,
    });
    let mut statements = statements.expect("an anonymous constant").iter();
    statements
        .find(|statement| matches!(statement, Stmt::Item(Item::Impl(_))))
        .into_token_stream()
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
    assert_expansion("machine", dispatch, source);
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
    assert_expansion("graph", dispatch, source);
}
