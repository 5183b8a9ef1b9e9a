//! Small tools for building and searching token streams.

pub use crate::names::find_ident;

use proc_macro2::{Group, Ident, Literal, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote_spanned};
use std::iter::Peekable;
use syn::Path;

/// The path of the runtime's hidden module.
pub fn runtime_path(crate_path: Option<&Path>) -> TokenStream {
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
pub fn refilled(group: &Group, contents: TokenStream) -> Group {
    let mut refilled = Group::new(group.delimiter(), contents);
    refilled.set_span(group.span());
    refilled
}

/// The type with `'__i` for each lifetime that it leaves out.
pub fn with_input_lifetime(ty: &impl ToTokens) -> TokenStream {
    let mut output = TokenStream::new();
    let mut tokens = ty.to_token_stream().into_iter().peekable();
    while let Some(token) = tokens.next() {
        let next = tokens.peek().map(ToString::to_string);
        match (&token, next.as_deref()) {
            (TokenTree::Group(group), _) => {
                refilled(group, with_input_lifetime(&group.stream())).to_tokens(&mut output)
            }
            (TokenTree::Punct(tick), Some("_")) if tick.as_char() == '\'' => {
                tokens.next();
                output.extend(code!('__i));
            }
            (TokenTree::Punct(and), next) if and.as_char() == '&' && next != Some("'") => {
                output.extend(code!(&'__i))
            }
            // In `fn(&T)` and `Fn(&T)` the lifetimes are the function's own.
            (TokenTree::Ident(name), _)
                if ["fn", "Fn", "FnMut", "FnOnce"]
                    .iter()
                    .any(|word| name == word) =>
            {
                output.extend([token].into_iter().chain(tokens.next()));
                output.extend(return_type(&mut tokens));
            }
            _ => output.extend([token]),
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
pub fn match_some(
    value: impl ToTokens,
    arms: impl IntoIterator<Item = TokenStream>,
) -> TokenStream {
    let arms: TokenStream = arms.into_iter().collect();
    if arms.is_empty() {
        arms
    } else {
        code!(match #value { #arms _ => {} })
    }
}

/// `tokens` if `condition` holds, and else nothing.
pub fn only_if(condition: bool, tokens: impl FnOnce() -> TokenStream) -> TokenStream {
    if condition {
        tokens()
    } else {
        TokenStream::new()
    }
}

/// The name of the method that plays `role` for the node, rule or unit `index`.
pub fn numbered(role: &str, index: usize) -> Ident {
    ident(&format!("__{role}_{index}"))
}

/// Whether all of the tests that there are hold.
pub fn all_of<const N: usize>(tests: [Option<TokenStream>; N]) -> TokenStream {
    let tests: Vec<_> = tests.into_iter().flatten().collect();
    // A leading block would end the statement.
    if tests.len() == 1 {
        code!(#(#tests)*)
    } else {
        code!(true #(&& #tests)*)
    }
}

/// The type with its ends at `span`, so that an error about it points there.
pub fn located_at(ty: &TokenStream, span: Span) -> TokenStream {
    let is_ours =
        |token: &TokenTree| matches!(token, TokenTree::Punct(open) if open.as_char() == '<');
    let mut tokens: Vec<TokenTree> = ty.clone().into_iter().collect();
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
    tokens.into_iter().collect()
}

/// The spans of the first and last token, between which an error is underlined.
pub fn ends(tokens: &TokenStream) -> (Span, Span) {
    let mut spans = tokens
        .clone()
        .into_iter()
        .map(|token| generated_at(token.span()));
    let first = spans.next().unwrap_or_else(Span::mixed_site);
    (first, spans.last().unwrap_or(first))
}

/// Takes the context back from the user's `code`, which is underlined if its value still borrows it.
pub fn reclaim_context(code: &TokenStream) -> TokenStream {
    let (start, end) = ends(code);
    let context = quote_spanned!(end=> ctx);
    quote_spanned!(start=> let ctx = &mut *#context;)
}

/// A call of the runtime's `function`. An error about its result underlines the user's `code`.
pub fn call_at(code: &TokenStream, function: &str, arguments: &TokenStream) -> TokenStream {
    let (start, end) = ends(code);
    let function = Ident::new(function, start);
    let arguments = quote_spanned!(end=> (#arguments));
    quote_spanned!(start=> __rt::#function #arguments)
}
