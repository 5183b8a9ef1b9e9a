//! The room that text takes. The page draws it in a monospaced font, so counting is enough.

use super::geometry::times;
use std::prelude::rust_2024::*;
use std::{fmt, format, vec};

/// The widths of one character in `page/graph.css`'s two sizes.
pub const TITLE_CHAR: f64 = 7.9;
pub const SMALL_CHAR: f64 = 6.7;
pub const LINE_HEIGHT: f64 = 15.0;

const LINE_CHARS: usize = 34;
const MAX_LINES: usize = 4;

/// What `write` writes.
pub fn written(write: impl FnOnce(&mut dyn fmt::Write) -> fmt::Result) -> String {
    let mut text = String::new();
    _ = write(&mut text);
    text
}

/// The width in characters. East Asian scripts and emoji take two.
pub fn width(text: &str) -> f64 {
    let cells = text.chars().map(|c| if c < '\u{2e80}' { 1 } else { 2 });
    times(cells.sum())
}

/// The text, cut to one line.
pub fn clip(text: &str) -> String {
    match text.char_indices().nth(LINE_CHARS) {
        Some((cut, _)) => format!("{}…", &text[..cut]),
        None => text.to_owned(),
    }
}

/// The text on a few lines. If it needs several, a guard starts a new one.
pub fn wrap(text: &str) -> Vec<String> {
    let mut lines: Vec<String> = vec![];
    for word in text.split_whitespace() {
        let is_last = lines.len() == MAX_LINES;
        let starts_guard = word == "if" && width(text) > times(LINE_CHARS);
        let fits = |line: &str| {
            let is_priority = !line.contains(' ');
            (is_priority || !starts_guard) && width(line) + width(word) < times(LINE_CHARS)
        };
        match lines.last_mut() {
            Some(line) if is_last || fits(line) => {
                line.push(' ');
                line.push_str(word);
            }
            _ => lines.push(word.to_owned()),
        }
    }
    lines.iter().map(|line| clip(line)).collect()
}
