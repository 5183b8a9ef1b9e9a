//! Attributes, which are kept as they are written.

use super::cursor::Cursor;
use super::parser::Parser;
use crate::diagnostic::{Result, error};
use crate::tree::Attr;
use proc_macro2::{Delimiter, Group, TokenStream};

impl Attr {
    pub(crate) fn new(brackets: &Group, content: TokenStream) -> Result<Self> {
        let mut input = Cursor::over(content);
        input.open_invisible();
        if input.is_empty() {
            return Err(error(brackets.span(), "empty attribute", "remove it"));
        }
        Ok(Self {
            name: input.word(0),
            span: input.span(),
            brackets: brackets.clone(),
            content: input.rest(),
        })
    }
}

impl Parser<'_> {
    pub(super) fn attributes(&mut self, input: &mut Cursor) -> Vec<Attr> {
        let mut attributes = Vec::new();
        while input.eat_punct("#") {
            let is_inner = input.eat_punct("!");
            match input.eat_group(Delimiter::Bracket) {
                None => self
                    .errors
                    .push(input.expected("an attribute in brackets", "#[cfg(test)]")),
                Some(brackets) if is_inner => self.errors.report(
                    brackets.span(),
                    "inner attributes and `//!` comments are not allowed here",
                    "write `#[..]` or `///` before what it describes",
                ),
                Some(brackets) => {
                    attributes.extend(self.errors.keep(Attr::new(&brackets, brackets.stream())))
                }
            }
        }
        attributes
    }
}
