//! What one level of indent is.

use crate::source::indent_of;
use anyhow::{Context, Result};
use std::ops::Range;
use std::path::Path;

/// As rustfmt's `hard_tabs` and `tab_spaces` ask.
pub struct Indent(String);

impl Default for Indent {
    fn default() -> Self {
        Self(" ".repeat(4))
    }
}

impl Indent {
    /// From the nearest `rustfmt.toml` above a file.
    pub fn of(file: &Path) -> Result<Self> {
        let file = std::path::absolute(file)?;
        let names = |folder: &Path| [".rustfmt.toml", "rustfmt.toml"].map(|name| folder.join(name));
        let Some(path) = file.ancestors().flat_map(names).find(|path| path.is_file()) else {
            return Ok(Self::default());
        };
        let read = || anyhow::Ok(std::fs::read_to_string(&path)?.parse::<toml::Table>()?);
        let options = read().with_context(|| format!("cannot read {}", path.display()))?;
        let has_tabs = options.get("hard_tabs").and_then(toml::Value::as_bool);
        let spaces = options.get("tab_spaces").and_then(toml::Value::as_integer);
        Ok(
            match (has_tabs, spaces.and_then(|it| u8::try_from(it).ok())) {
                (Some(true), _) => Self("\t".to_owned()),
                (_, Some(spaces)) => Self(" ".repeat(spaces.into())),
                _ => Self::default(),
            },
        )
    }

    /// A tab where the code has tabs already: in `margin`, else in `body`, else anywhere in `text`.
    pub fn unit(&self, margin: &str, text: &str, body: Range<usize>) -> &str {
        let lines = text[body].lines().chain(text.lines());
        let indents = lines.filter(|line| !line.trim().is_empty()).map(indent_of);
        match [margin]
            .into_iter()
            .chain(indents)
            .find(|it| !it.is_empty())
        {
            Some(first) if first.starts_with('\t') => "\t",
            _ => &self.0,
        }
    }
}
