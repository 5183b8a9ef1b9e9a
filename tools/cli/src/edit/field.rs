//! A piece of a statement that can be read and set by itself.

use super::snippet::{lifted, trimmed};
use crate::source::SourceFile;
use std::ops::Range;

pub struct Field {
    pub name: &'static str,
    pub style: Style,
    /// Where it is written, with its keyword and brackets. Docs may be in several places.
    pub places: Vec<Range<usize>>,
    /// Where it would go.
    pub slot: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    /// Text between these two. A space that begins the first stands before the field.
    Words(&'static str, &'static str),
    /// Code in braces, after these words.
    Block(&'static str),
    /// `#[name(text)]`, by that name.
    Attribute(&'static str),
    /// `#[tag("text")]`.
    Tag,
    /// `#[name]`, whose text is `true`.
    Flag,
    Docs,
    /// A statement in a state's braces.
    Hook,
}

impl Field {
    pub fn text(&self, file: &SourceFile) -> String {
        let Some(bytes) = self.places.first().cloned() else {
            return String::new();
        };
        let written = &file.text[bytes.clone()];
        let between = |open: char, close: char| {
            let ends = written.find(open).zip(written.rfind(close));
            ends.map_or(0..0, |(start, end)| {
                bytes.start + start + 1..bytes.start + end
            })
        };
        let inside = match self.style {
            Style::Words(open, close) => bytes.start + open.trim().len()..bytes.end - close.len(),
            Style::Block(_) | Style::Hook => between('{', '}'),
            Style::Attribute(_) | Style::Tag => between('(', ')'),
            Style::Flag => return "true".to_owned(),
            Style::Docs => {
                let lines = self
                    .places
                    .iter()
                    .map(|it| &file.text[it.start + 3..it.end]);
                return Vec::from_iter(lines.map(|it| it.strip_prefix(' ').unwrap_or(it)))
                    .join("\n");
            }
        };
        let text = lifted(file, trimmed(&file.text, inside));
        match (self.style, syn::parse_str::<syn::LitStr>(&text)) {
            (Style::Tag, Ok(tag)) => tag.value(),
            _ => text,
        }
    }
}
