//! Which of the names that the macro provides a piece of user's code may use.

use crate::code::Splice;
use crate::names::plain;
use crate::sorted_set::SortedSet;
use proc_macro2::{Delimiter, Ident, Spacing, TokenTree};

/// Errs towards a mention: providing a name that is not used is harmless.
#[derive(Default)]
pub struct Mentions {
    variables: SortedSet<String>,
    functions: SortedSet<String>,
    /// The variables whose first mention is plainly a use, as in `world.step()`.
    used: SortedSet<String>,
    /// Whether an attribute has been seen, which may take away the code that follows.
    has_attribute: bool,
    /// Whether it has a `return`, a `?`, or a macro that may hide one.
    pub may_return: bool,
}

impl Mentions {
    pub fn of(code: &dyn Splice) -> Self {
        let mut mentions = Self::default();
        mentions.scan(&code.tokens().trees(), false);
        mentions
    }

    /// The names that a pattern may bind.
    pub fn of_pattern(pattern: &dyn Splice) -> Self {
        let mut mentions = Self::default();
        mentions.scan(&pattern.tokens().trees(), true);
        mentions
    }

    pub fn has(&self, name: &Ident) -> bool {
        self.variables.contains(&plain(name))
    }

    pub fn surely_uses(&self, name: &Ident) -> bool {
        self.used.contains(&plain(name))
    }

    pub fn has_self(&self) -> bool {
        self.variables.contains(&"self".to_owned())
    }

    pub fn calls(&self, name: &Ident) -> bool {
        self.functions.contains(&plain(name))
    }

    pub fn variables(&self) -> impl Iterator<Item = &str> {
        self.variables.iter().map(String::as_str)
    }

    fn scan(&mut self, tokens: &[TokenTree], is_pattern: bool) {
        for (at, token) in tokens.iter().enumerate() {
            match token {
                TokenTree::Group(group) => self.scan(&Vec::from_iter(group.stream()), is_pattern),
                TokenTree::Punct(punct) => {
                    self.may_return |= punct.as_char() == '?';
                    self.has_attribute |= punct.as_char() == '#';
                }
                TokenTree::Literal(literal) if !is_pattern => {
                    self.scan_format(&literal.to_string())
                }
                TokenTree::Ident(name) if !is_member(&tokens[..at]) => {
                    self.note(plain(name), &tokens[at + 1..], is_pattern)
                }
                TokenTree::Ident(_) => self.may_return |= is_macro_call(&tokens[at + 1..]),
                TokenTree::Literal(_) => {}
            }
        }
    }

    fn note(&mut self, name: String, after: &[TokenTree], is_pattern: bool) {
        self.may_return |= name == "return" || is_macro_call(after);
        // Nothing need follow the dot: an editor completes `world.` only if a name there would
        // change none of the output before it.
        if let [TokenTree::Punct(dot), ..] = after
            && dot.as_char() == '.'
            && punct(after.get(1)) != Some('.')
            && !(self.may_return || self.has_attribute || self.variables.contains(&name))
        {
            self.used.insert(name.clone());
        }
        match (after, [0, 1, 2].map(|at| punct(after.get(at)))) {
            ([TokenTree::Group(group), ..], _) if group.delimiter() == Delimiter::Parenthesis => {
                self.functions.insert(name)
            }
            (_, [Some(':'), Some(':'), Some('<')]) => self.functions.insert(name),
            // A path, or a field's name in a pattern.
            (_, [Some(':'), Some(':'), _]) => false,
            (_, [Some(':'), ..]) if is_pattern => false,
            _ => self.variables.insert(name),
        };
    }

    /// A format string may name variables, as in `"{name:width$}"`.
    fn scan_format(&mut self, literal: &str) {
        for placeholder in literal
            .split('{')
            .skip(1)
            .filter_map(|rest| rest.split_once('}'))
        {
            let words = placeholder
                .0
                .split(|letter: char| !letter.is_alphanumeric() && letter != '_');
            self.variables.extend(words.map(str::to_owned));
        }
    }
}

fn punct(token: Option<&TokenTree>) -> Option<char> {
    match token {
        Some(TokenTree::Punct(punct)) => Some(punct.as_char()),
        _ => None,
    }
}

/// Whether a name after these tokens is a field, a method or the tail of a path.
fn is_member(before: &[TokenTree]) -> bool {
    match before {
        [.., TokenTree::Punct(first), TokenTree::Punct(last)]
            if first.spacing() == Spacing::Joint && first.as_char() == last.as_char() =>
        {
            last.as_char() == ':'
        }
        _ => punct(before.last()) == Some('.'),
    }
}

fn is_macro_call(after: &[TokenTree]) -> bool {
    matches!(after, [TokenTree::Punct(bang), TokenTree::Group(_), ..] if bang.as_char() == '!')
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tests::tokens;

    fn variables(mentions: &Mentions) -> Vec<&str> {
        mentions
            .variables()
            .filter(|name| !name.is_empty())
            .collect()
    }

    #[test]
    fn fields_methods_paths_and_functions_are_not_variables() {
        let code = tokens("a.b(c::d, e(f), 0..g, h::<T>(r#move), \"{i:j$}\")");
        let mentions = Mentions::of(&code);
        assert_eq!(variables(&mentions), ["T", "a", "f", "g", "i", "j", "move"]);
        assert_eq!(mentions.functions.iter().collect::<Vec<_>>(), ["e", "h"]);
        assert!(!mentions.may_return);
    }

    #[test]
    fn a_pattern_does_not_bind_its_field_names() {
        let pattern = tokens("Ev::Hit { damage, time: t, .. }");
        assert_eq!(variables(&Mentions::of_pattern(&pattern)), ["damage", "t"]);
    }

    #[test]
    fn only_a_plain_first_mention_is_surely_a_use() {
        let uses = |code: &str| Mentions::of(&tokens(code)).used.contains(&"a".into());
        assert!(uses("f(a.b); let a = 1;"));
        for code in [
            "let a = 1; a.b",
            "a..b",
            "skip!(a.b)",
            "#[cfg(x)] a.b;",
            "b.a.c",
        ] {
            assert!(!uses(code), "{code}");
        }
    }

    #[test]
    fn a_macro_may_hide_a_return() {
        for code in ["return", "a?", "bail!()", "log::bail!()"] {
            assert!(Mentions::of(&tokens(code)).may_return, "{code}");
        }
    }
}
