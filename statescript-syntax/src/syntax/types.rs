//! Finds where a user's type ends, and parses it.

use super::cursor::Cursor;
use crate::diagnostic::{Result, error_over};
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use syn::Type;

impl Cursor {
    pub fn ty(&mut self, example: &str) -> Result<Type> {
        let start = self.position();
        self.skip_type();
        if self.position() == start {
            return Err(self.expected("a type", example));
        }
        parse_type(self.type_since(start), example)
    }

    /// Skips from a `<` to just after its `>`, or to the end of the statement.
    pub fn skip_angles(&mut self) {
        let mut depth = 0_usize;
        while !self.is_empty() && !self.is_punct(0, ";") {
            if self.eat_punct("->") {
                continue;
            }
            if self.is_punct(0, "<") {
                depth += 1;
            } else if self.is_punct(0, ">") {
                depth = depth.saturating_sub(1);
            }
            self.skip(1);
            if depth == 0 {
                break;
            }
        }
    }

    /// Skips the type after `as`, which an operator may follow.
    pub(super) fn skip_cast_type(&mut self) {
        loop {
            let word = self.word(0);
            if self.is_punct(0, "'") {
                self.skip(2);
            } else if self.is_punct(0, "&")
                || self.is_punct(0, "*")
                || word != "fn" && is_prefix(&word)
            {
                self.skip(1);
            } else if self.eat_word("fn").is_some() {
                self.skip(1);
                if !self.eat_punct("->") {
                    return;
                }
            } else if !self.eat_punct("::") {
                if self.eat_ident().is_none() && !self.is_punct(0, "<") {
                    return self.skip(usize::from(matches!(
                        self.peek(0),
                        Some(TokenTree::Group(_))
                    )));
                }
                if self.is_punct(0, "<") && !self.is_punct(0, "<=") {
                    self.skip_angles();
                }
                if !self.is_punct(0, "::") {
                    return;
                }
            }
        }
    }

    pub(super) fn skip_type(&mut self) {
        let mut after_operand = false;
        while let Some(token) = self.peek(0) {
            after_operand = match token {
                TokenTree::Ident(ident) => {
                    let word = ident.to_string();
                    if word == "where" || after_operand && word != "fn" {
                        break;
                    }
                    self.skip(1);
                    if word == "for" && self.is_punct(0, "<") {
                        self.skip_angles();
                    }
                    !is_prefix(&word)
                }
                TokenTree::Group(group) if group.delimiter() == Delimiter::Brace => break,
                TokenTree::Punct(punct) => match punct.as_char() {
                    ';' | ',' | '=' | '#' => break,
                    '<' => {
                        self.skip_angles();
                        true
                    }
                    symbol => {
                        self.skip(if symbol == '\'' { 2 } else { 1 });
                        false
                    }
                },
                TokenTree::Group(group) => {
                    let is_lifetime = group.delimiter() == Delimiter::None
                        && Self::inside(group).is_punct(0, "'");
                    self.skip(1);
                    !is_lifetime
                }
                TokenTree::Literal(_) => {
                    self.skip(1);
                    true
                }
            };
        }
    }
}

pub fn parse_type(tokens: TokenStream, example: &str) -> Result<Type> {
    syn::parse2(tokens.clone()).map_err(|_| {
        error_over(
            tokens,
            "expected a type",
            format_args!("for example, `{example}`"),
        )
    })
}

/// Whether `word` is a keyword that something must or may follow.
#[rustfmt::skip]
pub(super) fn is_prefix(word: &str) -> bool {
    matches!(
        word,
        "async" | "break" | "const" | "dyn" | "else" | "extern" | "fn" | "for" | "if" | "impl" | "in"
            | "let" | "loop" | "match" | "move" | "mut" | "ref" | "return" | "unsafe" | "while"
    )
}
