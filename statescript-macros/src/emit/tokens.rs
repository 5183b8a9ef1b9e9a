//! Small tools for building and searching token streams.

use crate::code::{Splice, Tokens};
use proc_macro2::{Group, Ident, Literal, Span, TokenTree};
use std::iter::Peekable;
use syn::Path;

/// The path of the runtime's hidden module.
pub fn runtime_path(crate_path: Option<&Path>) -> Tokens {
    match crate_path {
        Some(path) => code!(#path::__private),
        None => code!(::statescript::__private),
    }
}

/// A name of our own. As a local, users' code cannot see it.
pub fn ident(text: &str) -> Ident {
    Ident::new(text, Span::mixed_site())
}

/// A span that points at the user's token, and that lints take for generated code.
pub fn generated_at(span: Span) -> Span {
    Span::mixed_site().located_at(span)
}

/// The user's name for a field, method or variant that we declare, so that none of them is linted.
pub fn declared(name: &Ident) -> Ident {
    let mut name = name.clone();
    name.set_span(generated_at(name.span()));
    name
}

/// An integer that takes its type from where it stands.
pub fn number(value: usize) -> Literal {
    Literal::usize_unsuffixed(value)
}

/// `group` with other contents.
pub fn refilled(group: &Group, contents: Tokens) -> Tokens {
    let mut refilled = Group::new(group.delimiter(), contents.stream());
    refilled.set_span(group.span());
    refilled.tokens()
}

/// The tokens with each identifier, at any depth, as `change` gives it.
pub fn with_words(tokens: &dyn Splice, change: &mut dyn FnMut(Ident) -> Ident) -> Tokens {
    let mut output = Tokens::new();
    for token in tokens.tokens().trees() {
        output.push(match token {
            TokenTree::Group(group) => refilled(&group, with_words(&group.stream(), change)),
            TokenTree::Ident(word) => change(word).tokens(),
            other => other.tokens(),
        });
    }
    output
}

/// The type with `'__i` for each lifetime that it leaves out.
pub fn with_input_lifetime(ty: &dyn Splice) -> Tokens {
    let mut output = Tokens::new();
    let mut tokens = ty.tokens().trees().into_iter().peekable();
    while let Some(token) = tokens.next() {
        let next = tokens.peek().map(ToString::to_string);
        match (&token, next.as_deref()) {
            (TokenTree::Group(group), _) => {
                output.push(refilled(group, with_input_lifetime(&group.stream())))
            }
            (TokenTree::Punct(tick), Some("_")) if tick.as_char() == '\'' => {
                tokens.next();
                output.push(code!('__i));
            }
            (TokenTree::Punct(and), next) if and.as_char() == '&' && next != Some("'") => {
                output.push(code!(&'__i))
            }
            // In `fn(&T)` and `Fn(&T)` the lifetimes are the function's own.
            (TokenTree::Ident(name), _)
                if ["fn", "Fn", "FnMut", "FnOnce"]
                    .iter()
                    .any(|word| name == word) =>
            {
                let (parameters, result) = (tokens.next(), return_type(&mut tokens));
                output.push(code!(#token #parameters #(#result)*));
            }
            _ => output.push(token.tokens()),
        }
    }
    output
}

/// Takes the `-> Type` that may follow the parameters of a function type.
fn return_type(tokens: &mut Peekable<impl Iterator<Item = TokenTree>>) -> Vec<TokenTree> {
    let symbol = |token: &TokenTree| match token {
        TokenTree::Punct(punct) => punct.as_char(),
        _ => ' ',
    };
    let mut taken = Vec::from_iter(tokens.next_if(|token| symbol(token) == '-'));
    let mut depth = 0_usize;
    while let (Some(previous), Some(next)) = (taken.last().map(symbol), tokens.peek().map(symbol)) {
        match next {
            '>' if previous == '-' => {}
            '>' | ',' | '+' | ';' if depth == 0 => break,
            '>' => depth -= 1,
            '<' => depth += 1,
            _ => {}
        }
        taken.extend(tokens.next());
    }
    taken
}

/// A `match` of `arms`, with nothing to do for any other value. Without arms it is nothing at all.
pub fn match_some(value: impl Splice, arms: impl IntoIterator<Item = Tokens>) -> Tokens {
    match_arms(&value, Tokens::from_iter(arms))
}

fn match_arms(value: &dyn Splice, arms: Tokens) -> Tokens {
    if arms.is_empty() {
        arms
    } else {
        code!(match #value { #arms _ => {} })
    }
}

/// `tokens` if `condition` holds, and else nothing.
pub fn only_if(condition: bool, tokens: impl FnOnce() -> Tokens) -> Tokens {
    if condition { tokens() } else { Tokens::new() }
}

/// The name of the method that plays `role` for the node, rule or unit `index`.
pub fn numbered(role: &str, index: usize) -> Ident {
    ident(&format!("__{role}_{index}"))
}

/// Whether all of the tests that there are hold.
pub fn all_of<const N: usize>(tests: [Option<Tokens>; N]) -> Tokens {
    let tests: Vec<_> = tests.into_iter().flatten().collect();
    // A leading block would end the statement.
    if tests.len() == 1 {
        code!(#(#tests)*)
    } else {
        code!(true #(&& #tests)*)
    }
}

/// The type with its ends at `span`, so that an error about it points there.
pub fn located_at(ty: &Tokens, span: Span) -> Tokens {
    let is_ours =
        |token: &TokenTree| matches!(token, TokenTree::Punct(open) if open.as_char() == '<');
    let mut tokens = ty.trees();
    if let [first, .., last] = &mut tokens[..]
        && is_ours(first)
    {
        first.set_span(span);
        last.set_span(span);
    } else if let [TokenTree::Ident(alias)] = &mut tokens[..]
        && alias.to_string().starts_with("__")
    {
        alias.set_span(span);
    }
    code!(#(#tokens)*)
}

/// The spans of the first and last token, between which an error is underlined.
pub fn ends(tokens: &dyn Splice) -> (Span, Span) {
    let trees = tokens.tokens().trees();
    let at = |token: Option<&TokenTree>| match token {
        Some(token) => generated_at(token.span()),
        None => Span::mixed_site(),
    };
    (at(trees.first()), at(trees.last()))
}

/// The first identifier, at any depth, that `wanted` accepts.
pub fn find_ident(tokens: &dyn Splice, wanted: &dyn Fn(&Ident) -> bool) -> Option<Ident> {
    crate::names::find_ident(tokens.tokens().stream(), &wanted)
}

/// A call of the runtime's `function`. An error about its result underlines the user's `code`.
pub fn call_at(code: &dyn Splice, function: &str, arguments: &Tokens) -> Tokens {
    let (start, end) = ends(code);
    let function = Ident::new(function, start);
    let arguments = code_at!(end=> (#arguments));
    code_at!(start=> __rt::#function #arguments)
}
