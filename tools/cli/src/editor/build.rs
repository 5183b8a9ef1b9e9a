//! Runs `cargo check`, whose errors have the last word.

use super::catalogue::digest;
use anyhow::{Context, Result, ensure};
use cargo_metadata::Message;
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{fs, iter};

#[derive(PartialEq)]
pub struct BuildError {
    pub message: String,
    pub rendered: String,
    pub place: Option<Place>,
}

#[derive(PartialEq)]
pub struct Place {
    pub path: PathBuf,
    pub line: usize,
    pub bytes: Range<usize>,
    /// The digest of the file's text, since the bytes mean nothing in any other.
    pub version: String,
}

/// rustc names files from `root`.
pub fn check(mut cargo: Command, root: &Path) -> Result<Vec<BuildError>> {
    let output = cargo.output().context("cannot run cargo")?;
    let mut errors = Vec::new();
    for message in Message::parse_stream(&*output.stdout) {
        if let Message::CompilerMessage(it) = message?
            && it.message.level == DiagnosticLevel::Error
        {
            let error = BuildError {
                place: place(&it.message, root),
                rendered: it.message.rendered.unwrap_or_default(),
                message: it.message.message,
            };
            // A library is checked once more with its tests.
            if !errors.contains(&error) {
                errors.push(error);
            }
        }
    }
    ensure!(
        output.status.success() || !errors.is_empty(),
        "{}",
        String::from_utf8_lossy(&output.stderr).trim()
    );
    Ok(errors)
}

/// The innermost place in the workspace, among the macros that the error came through.
fn place(error: &Diagnostic, root: &Path) -> Option<Place> {
    let primary = error.spans.iter().find(|span| span.is_primary);
    let mut spans = iter::successors(primary, |span| Some(&span.expansion.as_ref()?.span));
    let span = spans.find(|span| Path::new(&span.file_name).is_relative())?;
    let path = root.join(&span.file_name).canonicalize().ok()?;
    Some(Place {
        line: span.line_start,
        bytes: span.byte_start as usize..span.byte_end as usize,
        version: digest(fs::read_to_string(&path).ok()?),
        path,
    })
}
