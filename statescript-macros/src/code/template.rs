//! Fills the holes of a template: `#name`, and `#(..)*` with any separator before the `*`.

use super::Splice;
use super::repeated::Values;
use super::tokens::{Piece, Tokens};
use super::write::{end_of_string, end_of_word, skip_space};
use proc_macro2::Span;

/// A template's values, last first. As a list on the stack, they cost a use of `code!` no call.
pub enum Holes<'a> {
    None,
    Single {
        value: &'a dyn Splice,
        earlier: &'a Self,
    },
    Repeated {
        values: Values,
        earlier: &'a Self,
    },
}

pub fn fill(template: &'static str, holes: &Holes) -> Tokens {
    fill_at(Span::mixed_site(), template, holes)
}

pub fn fill_at(span: Span, template: &'static str, mut holes: &Holes) -> Tokens {
    if let (Holes::None, false) = (holes, template.is_empty()) {
        return Tokens::of(vec![Piece::Text(template, span)]);
    }
    let mut filler = Filler {
        span,
        waiting: Vec::new(),
        pieces: Vec::new(),
    };
    while let Holes::Single { earlier, .. } | Holes::Repeated { earlier, .. } = holes {
        filler.waiting.push(holes);
        holes = earlier;
    }
    let left = filler.fill(template, filler.waiting.len(), 0);
    assert!(left == 0, "`{template}` has a hole that was not found");
    Tokens::of(filler.pieces)
}

struct Filler<'a> {
    span: Span,
    /// Last first, so a count of the holes that are left also says which is next.
    waiting: Vec<&'a Holes<'a>>,
    pieces: Vec<Piece>,
}

impl Filler<'_> {
    /// Adds `template` for one `round` of a repetition. Takes and gives the number of holes left.
    fn fill(&mut self, mut template: &'static str, mut left: usize, round: usize) -> usize {
        while let Some((hash, start)) = next_hole(template) {
            self.text(&template[..hash]);
            let end = if template.as_bytes()[start] == b'(' {
                let (body, separator, end) = repetition(template, start);
                left = self.repeat(body, separator, left);
                end
            } else {
                left -= 1;
                self.value(self.waiting[left], round);
                end_of_word(template.as_bytes(), start)
            };
            template = &template[end..];
        }
        self.text(template);
        left
    }

    /// Like `zip`, it ends with the shortest list.
    fn repeat(&mut self, body: &'static str, separator: &'static str, left: usize) -> usize {
        let (mut after, mut rest, mut rounds) = (left, body, usize::MAX);
        while let Some((_, start)) = next_hole(rest) {
            assert!(!rest[start..].starts_with('('), "repetitions do not nest");
            (after, rest) = (after - 1, &rest[start..]);
            if let Holes::Repeated {
                values: Values::Each(values),
                ..
            } = self.waiting[after]
            {
                rounds = rounds.min(values.len());
            }
        }
        assert!(rounds != usize::MAX, "`#({body})*` has no list");
        for round in 0..rounds {
            if round > 0 {
                self.text(separator);
            }
            self.fill(body, left, round);
        }
        after
    }

    fn text(&mut self, text: &'static str) {
        if skip_space(text.as_bytes(), 0) < text.len() {
            self.pieces.push(Piece::Text(text, self.span));
        }
    }

    fn value(&mut self, hole: &Holes, round: usize) {
        let tokens = match hole {
            Holes::None => return,
            Holes::Single { value, .. } => value.tokens(),
            Holes::Repeated { values, .. } => match values {
                Values::Same(value) => value.clone(),
                Values::Each(values) => values[round].clone(),
            },
        };
        if !tokens.is_empty() {
            self.pieces.push(Piece::Nested(tokens));
        }
    }
}

/// The offsets of the next hole's `#`, and of the name or the parenthesis after it.
fn next_hole(template: &str) -> Option<(usize, usize)> {
    let (bytes, length) = (template.as_bytes(), template.len());
    let mut at = 0;
    while at < length {
        match bytes[at] {
            b'"' => at = end_of_string(template, at),
            b'#' => {
                let start = skip_space(bytes, at + 1);
                if let b'(' | b'_' | b'a'..=b'z' | b'A'..=b'Z' = bytes[start] {
                    return Some((at, start));
                }
                at = start;
            }
            _ => at += 1,
        }
    }
    None
}

/// The body and the separator of the repetition whose parenthesis is at `open`, and its end.
fn repetition(template: &str, open: usize) -> (&str, &str, usize) {
    let bytes = template.as_bytes();
    let (mut close, mut depth) = (open + 1, 0_usize);
    loop {
        match bytes[close] {
            b'"' => close = end_of_string(template, close) - 1,
            b'(' => depth += 1,
            b')' if depth == 0 => break,
            b')' => depth -= 1,
            _ => {}
        }
        close += 1;
    }
    let mut star = close;
    while bytes[star] != b'*' {
        star += 1;
    }
    (
        &template[open + 1..close],
        &template[close + 1..star],
        star + 1,
    )
}
