//! One mistake.

use crate::extent::Extent;
use proc_macro2::{Ident, Span, TokenStream};
use quote::ToTokens;
use std::fmt::Display;
use syn::Type;

pub type Result<T> = std::result::Result<T, Diagnostic>;

#[derive(Clone, Debug)]
pub struct Diagnostic {
    pub span: Extent,
    /// What is wrong.
    pub message: String,
    /// What to write instead.
    pub help: Option<String>,
    pub notes: Vec<Note>,
}

/// Another party to a mistake, such as the first of two declarations.
#[derive(Clone, Debug)]
pub struct Note {
    pub span: Extent,
    pub message: String,
}

/// An error that says what is wrong at `span`, and then what to write.
pub fn error(span: impl Into<Extent>, problem: impl Display, help: impl Display) -> Diagnostic {
    Diagnostic {
        span: span.into(),
        message: problem.to_string(),
        help: Some(help.to_string()),
        notes: Vec::new(),
    }
}

/// As [`error`], but underlining all of `tokens`.
pub fn error_over(tokens: impl ToTokens, problem: impl Display, help: impl Display) -> Diagnostic {
    error(Extent::of(tokens.into_token_stream()), problem, help)
}

impl Diagnostic {
    /// The errors that rustc shows for it. A macro cannot attach a note, so each is one more.
    pub(super) fn rendered(&self) -> impl Iterator<Item = (Extent, String)> {
        let text = match &self.help {
            Some(help) => format!("{}\nhelp: {help}", self.message),
            None => self.message.clone(),
        };
        let notes = self
            .notes
            .iter()
            .map(|note| (note.span, note.message.clone()));
        std::iter::once((self.span, text)).chain(notes)
    }
}

impl ToTokens for Diagnostic {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        for (Extent { first, last }, text) in self.rendered() {
            let ends = [first, last].map(|span| Ident::new("_", span));
            let error = syn::Error::new_spanned(quote::quote!(#(#ends)*), text);
            tokens.extend(error.into_compile_error());
        }
    }
}

impl From<syn::Error> for Diagnostic {
    fn from(error: syn::Error) -> Self {
        Self {
            span: error.span().into(),
            message: error.to_string(),
            help: None,
            notes: Vec::new(),
        }
    }
}

/// The name that stands for a type which could not be read, until the stub gives it a meaning.
pub const UNKNOWN_TYPE: &str = "__Unknown";

/// A type of which rustc reports nothing more. It may stand only in an item that has an error.
pub fn unknown_type() -> Type {
    Type::Verbatim(Ident::new(UNKNOWN_TYPE, Span::mixed_site()).into_token_stream())
}
