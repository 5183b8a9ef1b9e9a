//! A position in a list of tokens.

use crate::extent::Extent;
use crate::fragments;
use crate::tree::Clause;
use proc_macro2::{Delimiter, Group, Ident, Spacing, Span, TokenStream, TokenTree};

/// The tokens of one group. A `macro_rules!` fragment of a single token is seen as that token.
pub struct Cursor {
    tokens: Vec<TokenTree>,
    position: usize,
    /// Where to point when there is no token to point at.
    fallback: Span,
    /// The users' Rust that was consumed since it was last taken.
    rust: Vec<Extent>,
}

impl Cursor {
    pub fn over(tokens: TokenStream) -> Self {
        let tokens = tokens.into_iter().filter_map(peel).collect();
        Self {
            tokens,
            position: 0,
            fallback: Span::call_site(),
            rust: Vec::new(),
        }
    }

    pub fn inside(group: &Group) -> Self {
        Self {
            fallback: group.span(),
            ..Self::over(group.stream())
        }
    }

    pub fn is_empty(&self) -> bool {
        self.position == self.tokens.len()
    }

    pub fn position(&self) -> usize {
        self.position
    }

    pub fn rewind(&mut self, position: usize) {
        self.position = position;
    }

    /// The tokens that were consumed since `position`.
    pub fn since(&self, position: usize) -> &[TokenTree] {
        &self.tokens[position..self.position]
    }

    pub fn stream_since(&self, position: usize) -> TokenStream {
        self.since(position).iter().cloned().collect()
    }

    /// The extent of the tokens that were consumed since `position`.
    pub fn extent_since(&self, position: usize) -> Extent {
        match self.since(position) {
            [] => self.span().into(),
            [only] => only.span().into(),
            [first, .., last] => Extent {
                first: first.span(),
                last: last.span(),
            },
        }
    }

    /// The clause whose keyword is at `position`, and whose value was just read.
    pub(super) fn clause_since<T>(&self, position: usize, value: T) -> Clause<T> {
        let extent = self.extent_since(position);
        Clause {
            keyword: extent.first,
            extent,
            value,
        }
    }

    /// The expression or pattern that was consumed since `position`.
    pub(super) fn code_since(&mut self, position: usize) -> TokenStream {
        self.rust.push(self.extent_since(position));
        fragments::grouped(self.since(position))
    }

    /// The type, generics or bounds that were consumed since `position`.
    pub(super) fn type_since(&mut self, position: usize) -> TokenStream {
        self.rust.push(self.extent_since(position));
        self.since(position)
            .iter()
            .map(fragments::grouped_inside)
            .collect()
    }

    pub(super) fn take_rust(&mut self) -> Vec<Extent> {
        std::mem::take(&mut self.rust)
    }

    pub fn peek(&self, ahead: usize) -> Option<&TokenTree> {
        self.tokens.get(self.position + ahead)
    }

    /// The span of the next token, or of the last one at the end.
    pub fn span(&self) -> Span {
        self.peek(0)
            .map_or_else(|| self.previous_span(), TokenTree::span)
    }

    pub fn previous_span(&self) -> Span {
        match self.since(0).last() {
            Some(TokenTree::Group(group)) => group.span_close(),
            Some(token) => token.span(),
            None => self.fallback,
        }
    }

    pub fn skip(&mut self, count: usize) {
        self.position = self.tokens.len().min(self.position + count);
    }

    pub fn advance(&mut self) -> Option<TokenTree> {
        let token = self.peek(0).cloned();
        self.skip(1);
        token
    }

    pub fn rest(&mut self) -> TokenStream {
        let start = std::mem::replace(&mut self.position, self.tokens.len());
        self.stream_since(start)
    }

    /// Replaces a `macro_rules!` fragment at the cursor with its tokens.
    pub fn open_invisible(&mut self) {
        while let Some(group) = self.group(0, Delimiter::None) {
            let tokens = group.stream().into_iter().filter_map(peel);
            self.tokens.splice(self.position..=self.position, tokens);
        }
    }

    pub fn ident(&self, ahead: usize) -> Option<&Ident> {
        match self.peek(ahead) {
            Some(TokenTree::Ident(ident)) => Some(ident),
            _ => None,
        }
    }

    /// The text of an identifier, or nothing for any other token.
    pub fn word(&self, ahead: usize) -> String {
        self.ident(ahead).map(Ident::to_string).unwrap_or_default()
    }

    pub fn is_word(&self, ahead: usize, word: &str) -> bool {
        self.ident(ahead).is_some_and(|ident| ident == word)
    }

    /// Whether the characters of `operator` stand there, joined.
    pub fn is_punct(&self, ahead: usize, operator: &str) -> bool {
        for (index, &expected) in operator.as_bytes().iter().enumerate() {
            let Some(TokenTree::Punct(punct)) = self.peek(ahead + index) else {
                return false;
            };
            let is_last = index + 1 == operator.len();
            if punct.as_char() != char::from(expected)
                || !is_last && punct.spacing() == Spacing::Alone
            {
                return false;
            }
        }
        true
    }

    /// Whether a `:` stands there that is not half of `::`.
    pub fn is_colon(&self, ahead: usize) -> bool {
        self.is_punct(ahead, ":") && !self.is_punct(ahead, "::")
    }

    /// Whether `->` stands there, or the `=>` that is often written for it.
    pub fn is_arrow(&self, ahead: usize) -> bool {
        self.is_punct(ahead, "->") || self.is_punct(ahead, "=>")
    }

    pub fn group(&self, ahead: usize, delimiter: Delimiter) -> Option<&Group> {
        match self.peek(ahead) {
            Some(TokenTree::Group(group)) if group.delimiter() == delimiter => Some(group),
            _ => None,
        }
    }

    pub fn is_block(&self, ahead: usize) -> bool {
        self.group(ahead, Delimiter::Brace).is_some()
    }

    pub fn eat_ident(&mut self) -> Option<Ident> {
        self.ident(0).cloned().inspect(|_| self.skip(1))
    }

    pub fn eat_word(&mut self, word: &str) -> Option<Span> {
        self.is_word(0, word)
            .then(|| self.span())
            .inspect(|_| self.skip(1))
    }

    pub fn eat_punct(&mut self, operator: &str) -> bool {
        let found = self.is_punct(0, operator);
        if found {
            self.skip(operator.len());
        }
        found
    }

    pub fn eat_group(&mut self, delimiter: Delimiter) -> Option<Group> {
        self.group(0, delimiter).cloned().inspect(|_| self.skip(1))
    }
}

/// Looks through the invisible group around a single token, and drops an empty one.
fn peel(token: TokenTree) -> Option<TokenTree> {
    match &token {
        TokenTree::Group(group) if group.delimiter() == Delimiter::None => {
            let mut inner = group.stream().into_iter();
            let first = inner.next()?;
            if inner.next().is_none() {
                peel(first)
            } else {
                Some(token)
            }
        }
        _ => Some(token),
    }
}
