//! A guard, which may have `let`s whose bindings reach the code that it guards.

use super::embed::Embed;
use crate::code::Tokens;
use crate::emit::tokens::{ends, numbered};
use crate::ir::{Code, binds_names};
use crate::names::plain;
use proc_macro2::{Ident, Spacing, TokenTree};

/// Used as `#before if #test { #after .. }`, or with `#test` as the guard of a match arm.
#[derive(Default)]
pub struct Guard {
    pub before: Tokens,
    pub test: Option<Tokens>,
    pub after: Tokens,
    /// What `after` binds, as a pattern for [`Embed::under`].
    pub names: Tokens,
}

impl Guard {
    /// The bindings leave a closure in a tuple, so the guard can change nothing, and its
    /// temporaries are gone when the guarded code runs.
    pub fn new(embed: &Embed, code: Option<&Code>) -> Self {
        Self::among_others(embed, code, 0)
    }

    /// One of several in a `match`, each with a `number` of its own.
    pub fn among_others(embed: &Embed, code: Option<&Code>, number: usize) -> Self {
        let Some(code) = code.filter(|code| binds_names(code)) else {
            let test = code.map(|code| embed.shared(code));
            return Self {
                test,
                ..Self::default()
            };
        };
        let (mutable, names): (Vec<_>, Vec<_>) = bindings(code).into_iter().unzip();
        // It is the guarded code that needs the `mut`, so rustc would call this one unused.
        let changed =
            (mutable.iter().zip(&names)).filter_map(|(word, name)| word.as_ref().map(|_| name));
        let given = code!(#(let _ = &mut #changed;)* __rt::Some((#(#names,)*)));
        let found = code!(if #code { #given } else { __rt::None });
        // A binding that borrows too much is reported at the guard's first word.
        let (place, _) = ends(code);
        let found = embed.shared(&found).shown_at(place);
        let mut bound = numbered("bound", number);
        bound.set_span(place);
        Self {
            before: code!(let mut #bound = __rt::None;),
            test: Some(code!({ #bound = #found; __rt::Option::is_some(&#bound) })),
            after: code_at! {place=>
                let __rt::Some((#(#mutable #names,)*)) = #bound else { __rt::absent() };
                #(let _ = &#names;)*
            },
            names: code!(#(#names,)*),
        }
    }
}

/// Each name that the `let`s bind, with its `mut` if it has one.
fn bindings(guard: &Code) -> Vec<(Option<Ident>, Ident)> {
    let tokens: Vec<TokenTree> = guard.clone().into_iter().collect();
    let mut found = Vec::new();
    for rest in tokens.split(|token| is_word(token, "let")).skip(1) {
        let is_assignment =
            |at: usize| is_symbol(&rest[at], '=') && !(at > 0 && is_joint_dot(&rest[at - 1]));
        let end = (0..rest.len()).find(|&at| is_assignment(at));
        collect_bindings(&rest[..end.unwrap_or(0)], &mut found);
    }
    found
}

/// As rustc's lints do, it takes a name with a capital for a constant or a variant.
fn collect_bindings(pattern: &[TokenTree], found: &mut Vec<(Option<Ident>, Ident)>) {
    for (at, token) in pattern.iter().enumerate() {
        let (before, after) = (&pattern[..at], pattern.get(at + 1));
        match token {
            TokenTree::Group(group) => collect_bindings(&Vec::from_iter(group.stream()), found),
            TokenTree::Ident(name) if is_binding(name, before, after) => {
                let mutable = match before {
                    [.., first, _] if is_word(first, "ref") || is_symbol(first, '&') => None,
                    [.., TokenTree::Ident(word)] if word == "mut" => Some(word.clone()),
                    _ => None,
                };
                found.retain(|(_, earlier)| earlier != name);
                found.push((mutable, name.clone()));
            }
            _ => {}
        }
    }
}

fn is_binding(name: &Ident, before: &[TokenTree], after: Option<&TokenTree>) -> bool {
    let is_keyword = ["_", "mut", "ref", "true", "false"].contains(&&*name.to_string());
    let ends_path =
        matches!(before, [.., first, last] if is_symbol(first, ':') && is_symbol(last, ':'));
    let names_something = after.is_some_and(|next| {
        matches!(next, TokenTree::Group(_)) || is_symbol(next, ':') || is_symbol(next, '!')
    });
    !is_keyword && !ends_path && !names_something && !plain(name).starts_with(char::is_uppercase)
}

fn is_word(token: &TokenTree, word: &str) -> bool {
    matches!(token, TokenTree::Ident(name) if name == word)
}

fn is_symbol(token: &TokenTree, symbol: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == symbol)
}

fn is_joint_dot(token: &TokenTree) -> bool {
    matches!(token, TokenTree::Punct(dot) if dot.as_char() == '.' && dot.spacing() == Spacing::Joint)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(guard: &str) -> Vec<String> {
        let bindings = bindings(&guard.parse().unwrap()).into_iter();
        let texts = bindings.map(|(mutable, name)| code!(#mutable #name).to_string());
        texts.collect()
    }

    #[test]
    fn only_what_a_pattern_binds_is_a_binding() {
        assert_eq!(names("let Some(spot) = find(cover)"), ["spot"]);
        assert_eq!(names("let None | Some(u8::MAX | 0..=9) = a"), [""; 0]);
        assert_eq!(
            names("a == b && let io::Hit { by: mut who, ref at, .. } = c && let n @ 1..=9 = *at"),
            ["mut who", "at", "n"]
        );
        assert_eq!(names("let Ok(x) | Err(x) = y"), ["x"]);
    }
}
