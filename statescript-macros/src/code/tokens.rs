//! Code that has not been given to the compiler yet.

use proc_macro2::{Span, TokenStream, TokenTree};
use std::fmt;
use std::rc::Rc;

/// A run of tokens that is cheap to clone and to splice.
#[derive(Clone, Default)]
pub struct Tokens(Option<Rc<Vec<Piece>>>);

/// Each piece stands for at least one token.
#[derive(Clone)]
pub(super) enum Piece {
    /// Part of a template. A group that it opens may be closed by a later piece.
    Text(&'static str, Span),
    Token(TokenTree),
    Nested(Tokens),
}

impl Tokens {
    pub fn new() -> Self {
        Self(None)
    }

    pub(super) fn of(pieces: Vec<Piece>) -> Self {
        Self((!pieces.is_empty()).then(|| Rc::new(pieces)))
    }

    pub(super) fn pieces(&self) -> &[Piece] {
        match &self.0 {
            Some(pieces) => pieces,
            None => &[],
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    pub fn push(&mut self, more: Self) {
        if !more.is_empty() {
            Rc::make_mut(self.0.get_or_insert_default()).push(Piece::Nested(more));
        }
    }

    /// The same code, with errors in what came from templates reported at `place`.
    pub fn shown_at(&self, place: Span) -> Self {
        let mut pieces = Vec::new();
        for piece in self.pieces() {
            pieces.push(match piece {
                Piece::Text(text, span) => Piece::Text(text, span.located_at(place)),
                Piece::Nested(nested) => Piece::Nested(nested.shown_at(place)),
                Piece::Token(_) => piece.clone(),
            });
        }
        Self::of(pieces)
    }

    pub fn trees(&self) -> Vec<TokenTree> {
        super::write::trees(self)
    }

    pub fn stream(&self) -> TokenStream {
        TokenStream::from_iter(self.trees())
    }

    /// As much of the whole as the compiler lets a span cover.
    pub fn span(&self) -> Span {
        syn::spanned::Spanned::span(&self.stream())
    }
}

impl fmt::Display for Tokens {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.stream().fmt(f)
    }
}

impl Extend<Self> for Tokens {
    fn extend<I: IntoIterator<Item = Self>>(&mut self, parts: I) {
        for part in parts {
            self.push(part);
        }
    }
}

impl FromIterator<Self> for Tokens {
    fn from_iter<I: IntoIterator<Item = Self>>(parts: I) -> Self {
        let mut whole = Self::new();
        for part in parts {
            whole.push(part);
        }
        whole
    }
}
