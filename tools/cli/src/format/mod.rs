//! Formats the inside of each `graph!`, by changing white space alone.

mod indent;
mod pieces;
mod printer;
#[cfg(test)]
mod tests;

pub use indent::Indent;

use crate::index::Invocation;
use crate::lexemes::lexemes;
use crate::source::SourceFile;
use anyhow::{Result, ensure};
use printer::{Printer, last_indent};

/// The file's new text. `invocations` are in order, and those with a syntax error stay as they are.
pub fn format(file: &SourceFile, invocations: &[&Invocation], indent: &Indent) -> Result<String> {
    let before = lexemes(file);
    let (mut out, mut done) = (String::new(), 0);
    for invocation in invocations {
        let body = invocation.body.span().byte_range();
        let has_errors = invocation.items.iter().any(|it| !it.errors.is_empty());
        if invocation.start < done || invocation.items.is_empty() || has_errors {
            continue;
        }
        out += &file.text[done..invocation.start];
        let margin = last_indent(&out).to_owned();
        out += &file.text[invocation.start..=body.start];
        let mut printer = Printer {
            file,
            lexemes: &before,
            unit: indent.unit(&margin, &file.text, body.clone()),
            newline: file.newline_at(invocation.start),
            margin,
            out: &mut out,
        };
        printer.print(body.start + 1, &pieces::pieces(invocation));
        done = body.end;
    }
    out += &file.text[done..];
    if out == file.text {
        return Ok(out);
    }
    let new = SourceFile::lex(&file.path, out)?;
    let after = lexemes(&new).into_iter().map(|it| &new.text[it]);
    ensure!(
        after.eq(before.into_iter().map(|it| &file.text[it])),
        "formatting would change a token or a comment, which is a fault in this tool"
    );
    Ok(new.text)
}
