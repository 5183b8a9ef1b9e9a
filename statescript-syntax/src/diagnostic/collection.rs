//! The mistakes of one item.

use super::report::{Diagnostic, Note, error};
use crate::extent::Extent;
use crate::limits;
use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, TokenStreamExt};
use std::fmt::Display;

/// In the order in which they were found.
#[derive(Clone, Debug, Default)]
pub struct Diagnostics {
    errors: Vec<Diagnostic>,
    /// How many errors rustc will show for them.
    shown: usize,
}

impl Diagnostics {
    pub fn push(&mut self, error: Diagnostic) {
        if !self.is_full() {
            self.shown += 1;
            self.errors.push(error);
        }
    }

    pub fn report(&mut self, span: impl Into<Extent>, problem: impl Display, help: impl Display) {
        self.push(error(span, problem, help));
    }

    /// Points at the other party to the error that was just reported.
    pub fn note(&mut self, span: Span, note: impl Display) {
        if !self.is_full()
            && let Some(last) = self.errors.last_mut()
        {
            self.shown += 1;
            last.notes.push(Note {
                span: span.into(),
                message: note.to_string(),
            });
        }
    }

    /// Reports both places of something that may be written only once.
    pub fn duplicate(&mut self, what: impl Display, first: Span, second: Span, help: impl Display) {
        self.report(second, format_args!("duplicate {what}"), help);
        self.note(first, "it is first written here");
    }

    /// Keeps the error of a failed step, so that the caller can go on without its value.
    pub fn keep<T>(&mut self, result: Result<T, impl Into<Diagnostic>>) -> Option<T> {
        result.map_err(|error| self.push(error.into())).ok()
    }

    pub fn take_first(&mut self) -> Option<Diagnostic> {
        (!self.is_empty()).then(|| self.errors.remove(0))
    }

    pub fn iter(&self) -> impl Iterator<Item = &Diagnostic> {
        self.errors.iter()
    }

    pub fn is_empty(&self) -> bool {
        self.errors.is_empty()
    }

    /// Whether further errors would be dropped.
    pub fn is_full(&self) -> bool {
        self.shown >= limits::ERRORS
    }

    /// The text of each error that rustc will show.
    pub fn messages(&self) -> Vec<String> {
        let rendered = self.iter().flat_map(Diagnostic::rendered);
        rendered.map(|(_, text)| text).collect()
    }
}

impl ToTokens for Diagnostics {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        tokens.append_all(&self.errors);
    }
}
