//! Finds where a user's expression or pattern ends, without parsing it.
//!
//! In Rust an operand is never followed by a name, so a name there belongs to this language:
//! `with`, `after`, or the next statement if a `;` is missing.

use super::cursor::Cursor;
use super::types::is_prefix;
use crate::diagnostic::{Result, error};
use crate::ir::{Code, first_let};
use proc_macro2::{Delimiter, TokenTree};

#[derive(Clone, Copy, PartialEq)]
enum Grammar {
    Expression,
    Pattern,
}

impl Cursor {
    pub fn expression(&mut self, example: &str) -> Result<Code> {
        self.code(Grammar::Expression)
            .ok_or_else(|| self.expected("an expression", example))
    }

    /// An expression that is a condition, a watch or an `until`.
    pub fn test(&mut self, example: &str) -> Result<Code> {
        let test = self.expression(example)?;
        match first_let(&test) {
            Some(word) => Err(error(
                word.span(),
                "a test cannot bind names with `let`",
                "write `matches!(value, Pattern)`, and take the value where it is used",
            )),
            None => Ok(test),
        }
    }

    pub fn pattern(&mut self, example: &str) -> Result<Code> {
        self.code(Grammar::Pattern)
            .ok_or_else(|| self.expected("a pattern", example))
    }

    /// Splits all that is left into expressions.
    pub fn comma_separated(mut self) -> Result<Vec<Code>> {
        let mut parts = Vec::new();
        while !self.is_empty() {
            let start = self.position();
            // What else stops the scan is rustc's to report.
            while !self.is_empty() && !self.is_punct(0, ",") {
                if !self.skip_code(Grammar::Expression) {
                    self.skip(1);
                }
            }
            if self.position() == start {
                return Err(self.expected("an expression", "(first, second)"));
            }
            parts.push(self.code_since(start));
            self.skip(1);
        }
        Ok(parts)
    }

    /// Splits all that is left into patterns.
    pub fn comma_separated_patterns(mut self) -> Vec<Code> {
        let mut parts = Vec::new();
        while !self.is_empty() {
            parts.extend(self.code(Grammar::Pattern));
            self.skip(1);
        }
        parts
    }

    fn code(&mut self, grammar: Grammar) -> Option<Code> {
        let start = self.position();
        self.skip_code(grammar).then(|| self.code_since(start))
    }

    /// Returns whether there was anything to skip.
    fn skip_code(&mut self, grammar: Grammar) -> bool {
        let start = self.position();
        let mut after_operand = false;
        let mut takes_blocks = false;
        let mut expects_in = false;
        while let Some(token) = self.peek(0) {
            after_operand = match token {
                TokenTree::Ident(ident) => {
                    let word = ident.to_string();
                    let follows_range = matches!(self.since(start).last(), Some(TokenTree::Punct(dot)) if dot.as_char() == '.');
                    let ends_pattern = matches!(&*word, "if" | "in" | "for" | "while")
                        || word == "after" && follows_range;
                    let continues = is_infix(&word) || word == "in" && expects_in;
                    if word == "do"
                        || after_operand && !continues
                        || grammar == Grammar::Pattern && ends_pattern
                    {
                        break;
                    }
                    takes_blocks |= matches!(&*word, "if" | "match" | "while" | "for");
                    expects_in |= word == "for";
                    self.skip(1);
                    if word == "as" {
                        self.skip_cast_type();
                    } else if word == "let" {
                        self.skip_let_pattern();
                    }
                    word == "as" || !is_prefix(&word)
                }
                TokenTree::Group(_)
                    if after_operand && !takes_blocks && self.is_stray_block(start) =>
                {
                    break;
                }
                TokenTree::Group(_) | TokenTree::Literal(_) => {
                    self.skip(1);
                    true
                }
                TokenTree::Punct(punct) => match punct.as_char() {
                    ';' | ',' => break,
                    '#' if after_operand => break,
                    '-' | '=' if after_operand && self.is_arrow(0) => break,
                    symbol => self.skip_operator(symbol, after_operand, grammar),
                },
            };
        }
        self.position() > start
    }

    /// Skips what begins with `symbol`, and returns whether that completed an operand.
    fn skip_operator(&mut self, symbol: char, after_operand: bool, grammar: Grammar) -> bool {
        match symbol {
            '<' if !after_operand => {
                self.skip_angles();
                return true;
            }
            '|' if !after_operand && grammar == Grammar::Expression => {
                self.skip(1);
                while !self.is_empty() && !self.is_punct(0, ";") && !self.eat_punct("|") {
                    self.skip(1);
                }
                if self.eat_punct("->") {
                    self.skip_type();
                }
            }
            // A label or an attribute.
            '\'' | '#' => self.skip(2),
            '<' if self.is_punct(0, "<<") => self.skip(2),
            '|' if self.is_punct(0, "||") => self.skip(2),
            _ => self.skip(1),
        }
        symbol == '?'
    }

    /// Whether the braces at the cursor cannot be the fields of a struct named just before them.
    fn is_stray_block(&self, start: usize) -> bool {
        let Some(block) = self.group(0, Delimiter::Brace) else {
            return false;
        };
        let is = |token: &TokenTree, symbol| matches!(token, TokenTree::Punct(punct) if punct.as_char() == symbol);
        match self.since(start) {
            [.., TokenTree::Literal(_)] => true,
            [.., TokenTree::Group(group)] if group.delimiter() != Delimiter::None => true,
            [.., before, dot, _] if is(dot, '.') && !is(before, '.') => true,
            _ => block.stream().into_iter().any(|token| is(&token, ';')),
        }
    }

    /// Skips from just after a `let` to its `=`.
    fn skip_let_pattern(&mut self) {
        while !(self.is_empty()
            || self.is_punct(0, ";")
            || self.is_punct(0, "=")
            || self.is_word(0, "do"))
        {
            self.skip(if self.is_punct(0, ".=") { 2 } else { 1 });
        }
    }
}

/// Whether `word` may follow an operand within an expression.
fn is_infix(word: &str) -> bool {
    // The last two follow `&raw`.
    matches!(word, "as" | "else" | "const" | "mut")
}
