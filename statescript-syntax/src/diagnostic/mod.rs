//! Collected errors, and the wording that they share.

mod nearest;

pub use nearest::nearest;

use crate::limits;
use proc_macro2::{Ident, Span, TokenStream};
use quote::ToTokens;
use std::fmt::Display;
use syn::{Error, Type};

/// An error that says what is wrong at `span`, and then what to write.
pub fn error(span: Span, problem: impl Display, help: impl Display) -> Error {
    Error::new(span, format_args!("{problem}\nhelp: {help}"))
}

/// As [`error`], but underlining all of `tokens`.
pub fn error_over(tokens: impl ToTokens, problem: impl Display, help: impl Display) -> Error {
    Error::new_spanned(tokens, format_args!("{problem}\nhelp: {help}"))
}

/// The name that stands for a type which could not be read, until the stub gives it a meaning.
pub const UNKNOWN_TYPE: &str = "__Unknown";

/// A type of which rustc reports nothing more. It may stand only in an item that has an error.
pub fn unknown_type() -> Type {
    Type::Verbatim(Ident::new(UNKNOWN_TYPE, Span::mixed_site()).into_token_stream())
}

/// The errors of one item, in the order in which they were found.
#[derive(Default)]
pub struct Diagnostics {
    errors: Vec<Error>,
}

impl Diagnostics {
    pub fn push(&mut self, error: Error) {
        if !self.is_full() {
            self.errors.push(error);
        }
    }

    pub fn report(&mut self, span: Span, problem: impl Display, help: impl Display) {
        self.push(error(span, problem, help));
    }

    /// Points at the other party to the error that was just reported.
    pub fn note(&mut self, span: Span, note: impl Display) {
        self.push(Error::new(span, note));
    }

    /// Reports both places of something that may be written only once.
    pub fn duplicate(&mut self, what: impl Display, first: Span, second: Span, help: impl Display) {
        self.report(second, format_args!("duplicate {what}"), help);
        self.note(first, "it is first written here");
    }

    /// Keeps the error of a failed step, so that the caller can go on without its value.
    pub fn keep<T>(&mut self, result: syn::Result<T>) -> Option<T> {
        result.map_err(|error| self.push(error)).ok()
    }

    pub fn take_first(&mut self) -> Option<Error> {
        (!self.is_empty()).then(|| self.errors.remove(0))
    }

    pub fn is_empty(&self) -> bool {
        self.errors.is_empty()
    }

    /// Whether further errors would be dropped.
    pub fn is_full(&self) -> bool {
        self.errors.len() >= limits::ERRORS
    }

    pub fn messages(&self) -> Vec<String> {
        self.errors.iter().map(Error::to_string).collect()
    }
}

impl ToTokens for Diagnostics {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        tokens.extend(self.errors.iter().map(Error::to_compile_error));
    }
}

/// "`a`, `b` and `c`", cut short if it is long.
pub fn list(names: &[impl AsRef<str>]) -> String {
    const SHOWN: usize = 12;
    let quote = |name: &str| format!("`{name}`");
    let mut parts: Vec<_> = names
        .iter()
        .take(SHOWN)
        .map(|name| quote(name.as_ref()))
        .collect();
    if names.len() > SHOWN {
        parts.push(format!("{} more", names.len() - SHOWN));
    }
    match parts.split_last() {
        Some((last, [])) => last.clone(),
        Some((last, rest)) => format!("{} and {last}", rest.join(", ")),
        None => "none".to_owned(),
    }
}

/// The help for an unknown name: the nearest valid one, or else all of them after `intro`.
pub fn suggest(name: &str, valid: &[impl AsRef<str>], intro: &str) -> String {
    match nearest(name, valid) {
        Some(index) => format!("did you mean `{}`?", valid[index].as_ref()),
        None => format!("{intro} {}", list(valid)),
    }
}

/// "1 argument", "2 arguments".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_read_as_prose_and_stay_short() {
        assert_eq!(list(&["a"]), "`a`");
        assert_eq!(list(&["a", "b", "c"]), "`a`, `b` and `c`");
        assert!(list(&["a"; 100]).ends_with("`a` and 88 more"));
    }

    #[test]
    fn a_typo_gets_one_name_and_anything_else_the_list() {
        let valid = ["idle", "chase"];
        assert_eq!(suggest("idel", &valid, "try"), "did you mean `idle`?");
        assert_eq!(suggest("swim", &valid, "try"), "try `idle` and `chase`");
    }
}
