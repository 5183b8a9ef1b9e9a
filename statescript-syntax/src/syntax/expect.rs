//! Requires something at the cursor, and says what was found instead.

use super::cursor::Cursor;
use crate::diagnostic::{Diagnostic, Diagnostics, Result, error};
use crate::{fragments, names};
use proc_macro2::{Delimiter, Group, Ident, TokenTree};
use std::fmt::Display;

impl Cursor {
    pub fn punct(&mut self, operator: &str, example: &str) -> Result<()> {
        if self.eat_punct(operator) {
            return Ok(());
        }
        Err(self.expected(format_args!("`{operator}`"), example))
    }

    pub fn block(&mut self, example: &str) -> Result<Group> {
        self.eat_group(Delimiter::Brace)
            .ok_or_else(|| self.expected("a block in braces", example))
    }

    /// A block of users' code.
    pub fn code_block(&mut self, example: &str) -> Result<Group> {
        self.block(example)
            .map(|block| fragments::grouped_block(&block))
    }

    /// A name that is being declared. A keyword is reported, and read as its raw form.
    pub fn name(&mut self, example: &str, errors: &mut Diagnostics) -> Result<Ident> {
        let word = self.word(0);
        if names::is_path_keyword(&word) {
            let problem = format!("`{word}` is reserved and cannot be a name");
            return Err(error(self.span(), problem, "choose another name"));
        }
        let name = self
            .eat_ident()
            .ok_or_else(|| self.expected("a name", example))?;
        if !names::is_keyword(&word) {
            return Ok(names::for_any_edition(name));
        }
        let problem = format!("`{word}` is a Rust keyword");
        errors.report(
            name.span(),
            problem,
            format_args!("write `r#{word}` to use it as a name"),
        );
        Ok(Ident::new_raw(&word, name.span()))
    }

    /// As [`Self::name`], but `_` is allowed.
    pub fn binding(&mut self, example: &str, errors: &mut Diagnostics) -> Result<Ident> {
        match self.eat_word("_") {
            Some(span) => Ok(Ident::new("_", span)),
            None => self.name(example, errors),
        }
    }

    /// Requires the end of a comma-separated list, or a comma.
    pub fn separator(&mut self, example: &str) -> Result<()> {
        if self.is_empty() {
            Ok(())
        } else {
            self.punct(",", example)
        }
    }

    /// Requires that nothing is left.
    pub fn finish(&self, example: &str) -> Result<()> {
        if self.is_empty() {
            Ok(())
        } else {
            Err(self.expected("nothing more", example))
        }
    }

    /// The error for finding the next token where `what` should be.
    pub fn expected(&self, what: impl Display, example: &str) -> Diagnostic {
        let found = match self.peek(0) {
            None => String::new(),
            Some(TokenTree::Group(group)) => match group.delimiter() {
                Delimiter::Parenthesis => ", found `(..)`".to_owned(),
                Delimiter::Brace => ", found `{ .. }`".to_owned(),
                Delimiter::Bracket => ", found `[..]`".to_owned(),
                Delimiter::None => format!(", found `{group}`"),
            },
            Some(token) => match ["->", "=>", "::", "=="]
                .iter()
                .find(|pair| self.is_punct(0, pair))
            {
                Some(pair) => format!(", found `{pair}`"),
                None => format!(", found `{token}`"),
            },
        };
        error(
            self.span(),
            format_args!("expected {what}{found}"),
            format_args!("for example, `{example}`"),
        )
    }
}
