//! One item of a file while it is being changed.

use super::parts::{At, Part};
use crate::format::Indent;
use crate::source::{SourceFile, group_at, range};
use anyhow::{Context, Result, anyhow, bail, ensure};
use proc_macro2::{Group, TokenTree};
use statescript_syntax::pipeline::{Outcome, analyse_with};
use statescript_syntax::syntax;
use statescript_syntax::tree::{Contents, Item, Kind};
use std::ops::Range;
use std::path::Path;

/// It always parses: a splice that would break it is refused.
pub struct Draft {
    pub file: SourceFile,
    pub item: Item,
    /// One level of indent.
    pub unit: String,
    /// The brackets of its `graph!`, and the tokens that stand before them.
    pub body: Group,
    pub before_body: Vec<TokenTree>,
    position: usize,
    item_count: usize,
    /// Each range that has been replaced, and the length of its replacement.
    log: Vec<(Range<usize>, usize)>,
}

/// A byte as it was at some time, which can be followed through later splices.
#[derive(Clone, Copy)]
pub struct Mark {
    at: usize,
    since: usize,
}

impl Mark {
    /// Another byte at the same time.
    pub fn at(self, at: usize) -> Self {
        Self { at, ..self }
    }
}

pub type Splice = (Range<usize>, String);

impl Draft {
    /// The item at `position` in the `graph!` whose opening bracket is at `body`.
    pub fn new(
        path: &Path,
        text: String,
        body: usize,
        position: usize,
        indent: &Indent,
    ) -> Result<Self> {
        let mut draft = Self::parse(path, text, body, position)?;
        let margin = draft.file.indent_at(body);
        draft.unit = indent
            .unit(margin, &draft.file.text, draft.body.span().byte_range())
            .to_owned();
        Ok(draft)
    }

    fn parse(path: &Path, text: String, body: usize, position: usize) -> Result<Self> {
        let file = SourceFile::lex(path, text).map_err(|problem| anyhow!(problem.cause))?;
        let (before_body, body) =
            group_at(file.tokens.clone(), body).context("the `graph!` is gone")?;
        let items = syntax::parse(body.stream());
        let item_count = items.len();
        let parsed = items
            .into_iter()
            .nth(position)
            .context("the item is gone")?;
        if let Some(error) = parsed.errors.iter().next() {
            let help = error.help.as_ref().map(|help| format!(" ({help})"));
            bail!("{}{}", error.message, help.unwrap_or_default());
        }
        let item = parsed
            .item
            .filter(|item| item.contents.is_some())
            .context("the item is gone")?;
        let (unit, log) = Default::default();
        Ok(Self {
            file,
            item,
            unit,
            body,
            before_body,
            position,
            item_count,
            log,
        })
    }

    /// Makes splices that do not overlap, all at once.
    pub fn splice(&mut self, mut splices: Vec<Splice>) -> Result<()> {
        splices.sort_by_key(|(bytes, _)| (bytes.start, bytes.end));
        let (mut text, mut log) = (self.file.text.clone(), self.log.clone());
        for (bytes, new) in splices.iter().rev() {
            text.replace_range(bytes.clone(), new);
            log.push((bytes.clone(), new.len()));
        }
        let follow =
            |at| follow(&log[self.log.len()..], at).context("the edit would remove the item");
        let body = follow(self.body.span().byte_range().start)?;
        let new = Self::parse(&self.file.path, text, body, self.position)
            .context("that would not parse")?;
        let last_byte = |draft: &Self| range(draft.item.extent).end - 1;
        ensure!(
            new.item_count == self.item_count && last_byte(&new) == follow(last_byte(self))?,
            "that would change more than this item"
        );
        let unit = std::mem::take(&mut self.unit);
        *self = Self { unit, log, ..new };
        Ok(())
    }

    pub fn mark(&self, at: usize) -> Mark {
        let since = self.log.len();
        Mark { at, since }
    }

    /// Where a byte is now, unless it has been removed.
    pub fn follow(&self, mark: Mark) -> Option<usize> {
        follow(&self.log[mark.since..], mark.at)
    }

    /// From the first byte that has been written to the last.
    pub fn changed(&self) -> Option<Range<usize>> {
        let written = self
            .log
            .iter()
            .enumerate()
            .flat_map(|(done, (bytes, length))| {
                [bytes.start, bytes.start + length].map(|at| follow(&self.log[done + 1..], at))
            });
        let ends: Vec<_> = written.flatten().collect();
        Some(*ends.iter().min()?..*ends.iter().max()?)
    }

    pub fn text(&self, bytes: Range<usize>) -> &str {
        &self.file.text[bytes]
    }

    pub fn is_machine(&self) -> bool {
        self.item.kind == Kind::Machine
    }

    pub fn contents(&self) -> &Contents {
        self.item
            .contents
            .as_ref()
            .expect("a draft has been parsed with its braces")
    }

    pub fn parts(&self) -> Vec<Part<'_>> {
        Part::all(&self.item)
    }

    pub fn part(&self, at: At) -> Result<Part<'_>> {
        let part = self.parts().into_iter().find(|part| part.at() == at);
        part.context("there is no such statement")
    }

    pub fn node(&self, name: &str) -> Option<Part<'_>> {
        let name = name.trim_start_matches("r#");
        self.parts()
            .into_iter()
            .find(|part| part.name().is_some_and(|it| it == name))
    }

    /// The statements directly in a state, or at the top level.
    pub fn children(&self, parent: Option<At>) -> Vec<Part<'_>> {
        self.parts()
            .into_iter()
            .filter(|part| part.parent == parent)
            .collect()
    }

    /// The errors that say which path forms a cycle.
    pub fn cycles(&self) -> Vec<String> {
        match analyse_with(self.body.stream(), &mut |_| true).get(self.position) {
            Some(Outcome::Broken(errors, _)) => {
                let messages = errors.iter().map(|error| error.message.clone());
                messages
                    .filter(|message| message.contains(" cycle"))
                    .collect()
            }
            _ => Vec::new(),
        }
    }
}

fn follow(log: &[(Range<usize>, usize)], at: usize) -> Option<usize> {
    log.iter().try_fold(at, |at, (bytes, length)| match at {
        _ if at >= bytes.end => Some(at - bytes.len() + length),
        _ if at < bytes.start || (at == bytes.start && *length > 0) => Some(at),
        _ => None,
    })
}
