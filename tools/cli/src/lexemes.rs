//! The tokens and comments of a text: all of it that is not white space.

use crate::source::{BOM, SourceFile, indent_of, span_range};
use proc_macro2::{TokenStream, TokenTree};
use std::ops::Range;

/// In order. A doc comment is one lexeme, and so is each bracket.
pub fn lexemes(file: &SourceFile) -> Vec<Range<usize>> {
    let mut tokens = Vec::new();
    add_tokens(file, file.tokens.clone(), &mut tokens);
    let (mut all, mut end) = (
        Vec::new(),
        file.text.len() - file.text.trim_start_matches(BOM).len(),
    );
    for token in tokens {
        all.extend(comments(&file.text, end..token.start));
        end = token.end;
        all.push(token);
    }
    all.extend(comments(&file.text, end..file.text.len()));
    all
}

fn add_tokens(file: &SourceFile, tokens: TokenStream, found: &mut Vec<Range<usize>>) {
    for token in tokens {
        let bytes = span_range(file, token.span());
        // All the tokens of a doc comment have its span.
        if found.last().is_some_and(|last| bytes.start < last.end) {
            continue;
        }
        if let TokenTree::Group(group) = token {
            found.push(bytes.start..bytes.start + 1);
            add_tokens(file, group.stream(), found);
            found.push(bytes.end - 1..bytes.end);
        } else {
            found.push(bytes);
        }
    }
}

/// The comments in a gap between two tokens.
pub fn comments(text: &str, gap: Range<usize>) -> Vec<Range<usize>> {
    let (mut found, mut at) = (Vec::new(), gap.start);
    while let Some(start) = text[at..gap.end].find('/').map(|offset| at + offset) {
        let rest = &text[start..gap.end];
        let length = match rest.starts_with("/*") {
            true => block_length(rest.as_bytes()),
            false => rest.lines().next().map_or(0, str::len),
        };
        at = start + length;
        found.push(start..at);
    }
    found
}

fn block_length(text: &[u8]) -> usize {
    let (mut depth, mut at) = (0, 0);
    while let Some(pair) = text.get(at..at + 2) {
        match pair {
            b"/*" => (depth, at) = (depth + 1, at + 2),
            b"*/" if depth == 1 => return at + 2,
            b"*/" => (depth, at) = (depth - 1, at + 2),
            _ => at += 1,
        }
    }
    text.len()
}

/// `bytes`, with the indent `new` for `old` on each later line that is not inside a string or comment.
pub fn shifted(
    text: &str,
    bytes: Range<usize>,
    lexemes: &[Range<usize>],
    old: &str,
    new: &str,
) -> String {
    let (mut out, mut at) = (String::new(), bytes.start);
    for line in text[bytes.clone()].split_inclusive('\n') {
        let next = lexemes.get(lexemes.partition_point(|it| it.end <= at));
        let is_sealed = next.is_some_and(|it| it.start < at);
        if at == bytes.start || is_sealed || old == new || line.trim().is_empty() {
            out += line;
        } else {
            out += new;
            out += line
                .strip_prefix(old)
                .unwrap_or(&line[indent_of(line).len()..]);
        }
        at += line.len();
    }
    out
}
