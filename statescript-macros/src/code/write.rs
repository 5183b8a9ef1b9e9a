//! Cuts templates into the compiler's tokens.
//!
//! The compiler's own lexer would give each of them the caller's hygiene. Macros run unoptimised, where
//! an iterator costs several calls for each byte, so the loops here index.

use super::tokens::{Piece, Tokens};
use proc_macro2::{Delimiter, Group, Ident, Literal, Punct, Spacing, Span, TokenStream, TokenTree};
use std::mem;

pub fn trees(tokens: &Tokens) -> Vec<TokenTree> {
    let mut writer = Writer {
        innermost: Vec::new(),
        outer: Vec::new(),
    };
    writer.tokens(tokens);
    writer.innermost
}

/// The contents of the groups that are open.
struct Writer {
    innermost: Vec<TokenTree>,
    outer: Vec<Vec<TokenTree>>,
}

impl Writer {
    fn tokens(&mut self, tokens: &Tokens) {
        for piece in tokens.pieces() {
            match piece {
                Piece::Text(text, span) => self.text(text, *span),
                Piece::Token(token) => self.innermost.push(token.clone()),
                Piece::Nested(nested) => self.tokens(nested),
            }
        }
    }

    fn text(&mut self, text: &str, span: Span) {
        let (bytes, length) = (text.as_bytes(), text.len());
        let mut end = 0;
        while end < length {
            let start = end;
            end += 1;
            let token = match bytes[start] {
                b' ' | b'\n' => continue,
                b'(' | b'[' | b'{' => {
                    self.outer.push(mem::take(&mut self.innermost));
                    continue;
                }
                b')' => self.close(Delimiter::Parenthesis, span),
                b']' => self.close(Delimiter::Bracket, span),
                b'}' => self.close(Delimiter::Brace, span),
                b'r' if end < length && bytes[end] == b'"' => continue,
                b'"' => {
                    end = end_of_string(text, start);
                    literal(Literal::string(&text[start + 1..end - 1]), span)
                }
                b'0'..=b'9' => {
                    end = end_of_word(bytes, start);
                    literal(number(&text[start..end]), span)
                }
                b'_' | b'a'..=b'z' | b'A'..=b'Z' => {
                    end = end_of_word(bytes, start);
                    TokenTree::Ident(Ident::new(&text[start..end], span))
                }
                symbol => {
                    let is_joint = symbol == b'\'' || (end < length && joins(symbol, bytes[end]));
                    let spacing = if is_joint {
                        Spacing::Joint
                    } else {
                        Spacing::Alone
                    };
                    let mut punct = Punct::new(symbol as char, spacing);
                    punct.set_span(span);
                    TokenTree::Punct(punct)
                }
            };
            self.innermost.push(token);
        }
    }

    fn close(&mut self, delimiter: Delimiter, span: Span) -> TokenTree {
        let outer = self.outer.pop().expect("a template is balanced");
        let contents = mem::replace(&mut self.innermost, outer);
        let mut group = Group::new(delimiter, TokenStream::from_iter(contents));
        group.set_span(span);
        TokenTree::Group(group)
    }
}

/// Whether two symbols that touch are of one operator.
fn joins(first: u8, second: u8) -> bool {
    matches!(
        (first, second),
        (b':', b':')
            | (b'-' | b'=' | b'>', b'>')
            | (b'<', b'<')
            | (b'&', b'&')
            | (b'|', b'|')
            | (b'.', b'.')
            | (_, b'=')
    )
}

fn literal(mut literal: Literal, span: Span) -> TokenTree {
    literal.set_span(span);
    TokenTree::Literal(literal)
}

/// Parsing a literal makes the compiler start a source file, so a plain number is spared that.
fn number(text: &str) -> Literal {
    match text.parse() {
        Ok(value) => Literal::u64_unsuffixed(value),
        Err(_) => text.parse().expect("a template's literal is Rust"),
    }
}

pub fn skip_space(bytes: &[u8], mut at: usize) -> usize {
    let length = bytes.len();
    while at < length && matches!(bytes[at], b' ' | b'\n') {
        at += 1;
    }
    at
}

pub fn end_of_word(bytes: &[u8], mut at: usize) -> usize {
    let length = bytes.len();
    while at < length && matches!(bytes[at], b'_' | b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9') {
        at += 1;
    }
    at
}

/// The offset after the string that opens at `quote`. A doc comment is such a string too.
pub fn end_of_string(text: &str, quote: usize) -> usize {
    let bytes = text.as_bytes();
    assert!(
        quote == 0 || bytes[quote - 1] != b'#',
        "splice a text with quotes into its template"
    );
    let mut at = quote + 1;
    while bytes[at] != b'"' {
        assert!(
            bytes[at] != b'\\',
            "splice a text with escapes into its template"
        );
        at += 1;
    }
    at + 1
}
