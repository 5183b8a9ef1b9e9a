//! Finds where a user's expression, pattern or type ends, without parsing it.
//!
//! In Rust an operand is never followed by a name, so a name there belongs to this language:
//! `with`, `after`, or the next statement if a `;` is missing.

use super::cursor::Cursor;
use crate::diagnostic::{Result, error, error_over};
use crate::ir::{Code, first_let};
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use syn::Type;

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

    /// Skips the type after `as`, which an operator may follow.
    fn skip_cast_type(&mut self) {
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

    fn skip_type(&mut self) {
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

/// Whether `word` may follow an operand within an expression.
fn is_infix(word: &str) -> bool {
    // The last two follow `&raw`.
    matches!(word, "as" | "else" | "const" | "mut")
}

/// Whether `word` is a keyword that something must or may follow.
#[rustfmt::skip]
fn is_prefix(word: &str) -> bool {
    matches!(
        word,
        "async" | "break" | "const" | "dyn" | "else" | "extern" | "fn" | "for" | "if" | "impl" | "in"
            | "let" | "loop" | "match" | "move" | "mut" | "ref" | "return" | "unsafe" | "while"
    )
}
