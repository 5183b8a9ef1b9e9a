//! What takes input needs an `input` type, and `defer` needs one that can be held.

use crate::diagnostic::{Diagnostic, Diagnostics, error, error_over};
use crate::ir::{Body, Item, NodeKind, Rule};
use crate::names::find_ident;
use crate::resolve::Gaps;
use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use syn::Type;

pub fn check(item: &Item, gaps: &Gaps, errors: &mut Diagnostics) {
    let rules = match &item.body {
        Body::Machine(machine) => &machine.rules[..],
        Body::Graph(_) => &[],
    };
    let mistake = match &item.input {
        Some(input) => (rules.iter().find(|rule| rule.defer.is_some()))
            .and_then(|rule| cannot_be_held(input, rule)),
        None if gaps.input => None,
        None => first_use(item, rules),
    };
    if let Some(mistake) = mistake {
        errors.push(mistake);
    }
}

fn first_use(item: &Item, rules: &[Rule]) -> Option<Diagnostic> {
    const HELP: &str = "add `input Type;`, with the type that `send` takes";
    let name = &item.header.name;
    if let Some(pull) = &item.pull {
        return Some(error_over(
            pull,
            format_args!("`{name}` pulls input, but declares none"),
            HELP,
        ));
    }
    if let Some(pattern) = rules.iter().find_map(|rule| rule.on.as_ref()) {
        return Some(error_over(
            pattern,
            format_args!("this rule waits for input, but `{name}` declares none"),
            HELP,
        ));
    }
    let mut nodes = item.nodes.iter();
    let listener = &nodes
        .find(|node| matches!(node.kind, NodeKind::Listen(_)))?
        .name;
    Some(error(
        listener.span(),
        format_args!("`{listener}` listens for input, but `{name}` declares none"),
        HELP,
    ))
}

/// Only what the type's own text shows. rustc finds the rest.
fn cannot_be_held(input: &Type, rule: &Rule) -> Option<Diagnostic> {
    let (fault, help) = if is_unsized(input) {
        (
            "has no fixed size",
            "`defer` keeps a clone of the input, so declare a type that owns its data, such as an enum or a `String`",
        )
    } else if borrows(input.to_token_stream()) {
        (
            "borrows",
            "`defer` keeps a clone of the input after `send` has returned, so declare a type that owns its data",
        )
    } else {
        return None;
    };
    Some(error(
        rule.span,
        format_args!("the input cannot be held, because its type {fault}"),
        help,
    ))
}

fn is_unsized(ty: &Type) -> bool {
    match ty {
        Type::Group(group) => is_unsized(&group.elem),
        Type::Paren(paren) => is_unsized(&paren.elem),
        Type::Path(ty) => ty.path.is_ident("str"),
        other => matches!(other, Type::Slice(_) | Type::TraitObject(_)),
    }
}

/// Whether the type leaves a lifetime out. Those in `fn(&T)` are the function's own.
fn borrows(ty: TokenStream) -> bool {
    let is_function = |word: &_| {
        ["fn", "Fn", "FnMut", "FnOnce"]
            .iter()
            .any(|name| word == name)
    };
    if find_ident(ty.clone(), &is_function).is_some() {
        return false;
    }
    let tokens: Vec<_> = ty.into_iter().collect();
    tokens.iter().enumerate().any(|(at, token)| {
        let next = || {
            tokens
                .get(at + 1)
                .map(ToString::to_string)
                .unwrap_or_default()
        };
        match token {
            TokenTree::Group(group) => borrows(group.stream()),
            TokenTree::Punct(punct) if punct.as_char() == '&' => !next().starts_with('\''),
            TokenTree::Punct(punct) => punct.as_char() == '\'' && next() == "_",
            _ => false,
        }
    })
}
