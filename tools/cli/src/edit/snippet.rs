//! Text on its way into or out of a file. Outside, it has no margin and its lines end with LF.

use crate::lexemes::{lexemes, shifted};
use crate::source::SourceFile;
use anyhow::{Result, anyhow};
use std::ops::Range;
use std::path::Path;

pub fn lex(text: &str) -> Result<SourceFile> {
    SourceFile::lex(Path::new(""), text.to_owned())
        .map_err(|problem| anyhow!("in that text, {}", problem.cause))
}

/// Whole tokens and comments of a file, without the indent of the line where they begin.
pub fn lifted(file: &SourceFile, bytes: Range<usize>) -> String {
    let text = file.text[bytes.clone()].replace("\r\n", "\n");
    reindented(&text, file.indent_at(bytes.start), "").unwrap_or(text)
}

/// Ready to be spliced into a line that has `indent`, near the byte `at`.
pub fn lowered(file: &SourceFile, at: usize, text: &str, indent: &str) -> Result<String> {
    let text = reindented(&text.replace("\r\n", "\n"), "", indent)?;
    Ok(text.replace('\n', file.newline_at(at)))
}

/// `{ code }`, on lines of its own if one line cannot hold it.
pub fn braced(code: &str, unit: &str) -> Result<String> {
    Ok(match code {
        "" => "{}".to_owned(),
        _ if needs_lines(code) => format!("{{\n{unit}{}\n}}", reindented(code, "", unit)?),
        _ => format!("{{ {code} }}"),
    })
}

/// Whether it has several lines, or may end in a comment that would swallow what follows.
pub fn needs_lines(text: &str) -> bool {
    text.contains('\n') || text.contains("//")
}

/// Its tokens and comments, for comparing texts whatever their spacing.
pub fn words(text: &str) -> Result<Vec<String>> {
    let file = lex(&text.replace("\r\n", "\n"))?;
    Ok(lexemes(&file)
        .into_iter()
        .map(|it| file.text[it].to_owned())
        .collect())
}

fn reindented(text: &str, old: &str, new: &str) -> Result<String> {
    let file = lex(text)?;
    Ok(shifted(text, 0..text.len(), &lexemes(&file), old, new))
}

/// `bytes` without the white space at either end.
pub fn trimmed(text: &str, bytes: Range<usize>) -> Range<usize> {
    let end = bytes.start + text[bytes.clone()].trim_end().len();
    end - text[bytes.start..end].trim_start().len()..end
}
