//! A Rust file with its tokens, and the places in it.

use proc_macro2::{Group, Span, TokenStream, TokenTree};
use statescript_syntax::extent::Extent;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::{fmt, fs};

pub const BOM: char = '\u{feff}';

/// How deep brackets may nest. What reads the tokens recurses, and must not run out of stack.
const DEEPEST: usize = 512;

/// Enough for that depth. A thread can have as little as 1 MiB unless it asks.
pub const STACK_BYTES: usize = 64 << 20;

/// The text is exactly that of the file, so each token's `byte_range` can be spliced.
pub struct SourceFile {
    pub path: PathBuf,
    pub text: String,
    pub tokens: TokenStream,
    line_starts: Vec<usize>,
}

/// A file that cannot be read or lexed.
#[derive(Clone, Debug)]
pub struct Unreadable {
    pub path: PathBuf,
    pub cause: String,
}

impl fmt::Display for Unreadable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "cannot read {}: {}", self.path.display(), self.cause)
    }
}

impl std::error::Error for Unreadable {}

impl SourceFile {
    pub fn read(path: &Path) -> Result<Self, Unreadable> {
        Self::lex(path, Self::text_of(path)?)
    }

    pub fn text_of(path: &Path) -> Result<String, Unreadable> {
        fs::read_to_string(path).map_err(|error| Unreadable {
            path: path.to_owned(),
            cause: error.to_string(),
        })
    }

    pub fn lex(path: &Path, text: String) -> Result<Self, Unreadable> {
        let refuse = |cause| Unreadable {
            path: path.to_owned(),
            cause,
        };
        let tokens: TokenStream = without_shebang(&text).parse().map_err(
            |error: proc_macro2::LexError| {
                let line = error.span().start().line;
                refuse(format!(
                    "line {line} has an unmatched bracket, a string or comment with no end, or a character that is not Rust"
                ))
            },
        )?;
        if let Some(line) = too_deep(&tokens) {
            let cause = format!("line {line} has brackets more than {DEEPEST} deep");
            return Err(refuse(cause));
        }
        let first = text.len() - text.trim_start_matches(BOM).len();
        let later = text.match_indices('\n').map(|(at, _)| at + 1);
        Ok(Self {
            path: path.to_owned(),
            line_starts: [first].into_iter().chain(later).collect(),
            text,
            tokens,
        })
    }

    /// The line of a byte, from 1.
    pub fn line_of(&self, at: usize) -> usize {
        self.line_starts
            .partition_point(|&start| start <= at)
            .max(1)
    }

    /// The column of a byte, in characters and from 1.
    pub fn column_of(&self, at: usize) -> usize {
        let start = self.line(self.line_of(at)).start.min(at);
        1 + self.text[start..at].chars().count()
    }

    /// The bytes of a line, without its end.
    pub fn line(&self, number: usize) -> Range<usize> {
        let start = self.line_starts[number - 1];
        start..start + self.text[start..].lines().next().map_or(0, str::len)
    }

    /// The spaces and tabs that begin the line of a byte.
    pub fn indent_at(&self, at: usize) -> &str {
        indent_of(&self.text[self.line(self.line_of(at))])
    }

    /// The end of the line of a byte, or of the first line if that has none.
    pub fn newline_at(&self, at: usize) -> &'static str {
        let end = self.text[at..].find('\n').map(|length| at + length);
        match end.or_else(|| self.text.find('\n')) {
            Some(end) if self.text[..end].ends_with('\r') => "\r\n",
            _ => "\n",
        }
    }
}

pub fn indent_of(line: &str) -> &str {
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}

/// With a `#!` line turned into a comment of the same length.
fn without_shebang(text: &str) -> String {
    match text.trim_start_matches(BOM).strip_prefix("#!/") {
        Some(_) => text.replacen("#!/", "// ", 1),
        None => text.to_owned(),
    }
}

/// The line of a group that is nested too deep.
fn too_deep(tokens: &TokenStream) -> Option<usize> {
    let mut open = vec![tokens.clone().into_iter()];
    while let Some(innermost) = open.last_mut() {
        match innermost.next() {
            Some(TokenTree::Group(group)) if open.len() > DEEPEST => {
                return Some(group.span().start().line);
            }
            Some(TokenTree::Group(group)) => open.push(group.stream().into_iter()),
            Some(_) => {}
            None => _ = open.pop(),
        }
    }
    None
}

pub fn range(extent: Extent) -> Range<usize> {
    let (first, last) = (extent.first.byte_range(), extent.last.byte_range());
    first.start..last.end.max(first.end)
}

/// The bytes of a token. The lexer counts a carriage return as part of a doc comment.
pub fn span_range(file: &SourceFile, span: Span) -> Range<usize> {
    let bytes = span.byte_range();
    bytes.start..bytes.end - usize::from(file.text[bytes].ends_with('\r'))
}

/// The group that opens at a byte, after the tokens that stand before it on its level.
pub fn group_at(tokens: TokenStream, at: usize) -> Option<(Vec<TokenTree>, Group)> {
    let mut before = Vec::new();
    for token in tokens {
        match token {
            TokenTree::Group(group) if group.span().byte_range().start == at => {
                return Some((before, group));
            }
            TokenTree::Group(group) if group.span().byte_range().contains(&at) => {
                return group_at(group.stream(), at);
            }
            other => before.push(other),
        }
    }
    None
}
