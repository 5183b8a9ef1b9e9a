//! An exit's pattern must match every payload, or the exit would be lost when it did not.

use super::ports::exit_to_match;
use crate::code::Tokens;
use crate::emit::context::Context;
use crate::emit::context::state_types::own_ports;
use crate::emit::tokens::{find_ident, generated_at, numbered, with_words};
use crate::ir::{Code, OwnPort};
use crate::names::plain;
use crate::syntax::Cursor;
use proc_macro2::{Delimiter, Group, TokenTree};

/// Methods that are never called, in which each field's pattern is the argument of a closure.
pub fn irrefutable(cx: &Context) -> Tokens {
    let mut methods = Tokens::new();
    for (index, (node, port)) in own_ports(cx.item).into_iter().enumerate() {
        let OwnPort::Named(name, Some(payload)) = port else {
            continue;
        };
        let exit = exit_to_match(cx, node, name, payload);
        for (at, (others, pattern)) in fields(payload).into_iter().enumerate() {
            let method = numbered(&format!("payload_{index}"), at);
            let pattern = unlinted(&pattern);
            methods.push(code! {
                fn #method(exit: #exit) {
                    match exit {
                        __rt::Itself::<#exit>::#name #others => {
                            __rt::Option::map(__rt::Some(field), |(#pattern)| ());
                        }
                        _ => {}
                    }
                }
            });
        }
    }
    if methods.is_empty() {
        return methods;
    }
    let header = cx.impl_for(&cx.vars_name);
    code!(#header { #methods })
}

/// For each field whose pattern may fail: a payload that binds only it, as `field`, and its
/// pattern.
fn fields(payload: &Group) -> Vec<(Tokens, Code)> {
    let parts = Cursor::inside(payload).comma_separated_patterns();
    let is_rest = |part: &Code| part.to_string() == "..";
    let doubtful = parts.iter().enumerate().filter(|(_, part)| may_fail(part));
    let fields = doubtful.filter_map(|(at, part)| {
        if payload.delimiter() == Delimiter::Brace {
            let mut input = Cursor::over(part.clone());
            let name = input.advance().filter(|_| input.eat_punct(":"))?;
            return Some((code!({ #name: field, .. }), input.rest()));
        }
        let blanks = parts
            .iter()
            .enumerate()
            .map(|(other, part)| match other == at {
                true => code!(field),
                false if is_rest(part) => code!(..),
                false => code!(_),
            });
        Some((code!((#(#blanks),*)), part.clone()))
    });
    fields.collect()
}

/// Whether the pattern has more to it than bindings, `_` and `..`.
fn may_fail(pattern: &Code) -> bool {
    let names_something = find_ident(pattern, &|word| plain(word).starts_with(char::is_uppercase));
    names_something.is_some()
        || pattern
            .clone()
            .into_iter()
            .any(|token| matches!(token, TokenTree::Group(_)))
}

/// The pattern as generated code, whose unused bindings are no warning.
fn unlinted(pattern: &Code) -> Tokens {
    with_words(pattern, &mut |mut word| {
        if plain(&word).starts_with(char::is_lowercase) {
            word.set_span(generated_at(word.span()));
        }
        word
    })
}
