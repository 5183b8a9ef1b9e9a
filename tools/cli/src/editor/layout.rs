//! A package's `statescript.layout`: where cards were dragged to, and the colours of types.
//!
//! Each line is `item card x y` or `colour Type #rrggbb`. They are sorted, with a blank line between
//! them, so that two branches which moved different cards merge. Any other line is kept and ignored.

use super::history::Change;
use crate::edit::{Edit, Effects};
use crate::source::BOM;
use anyhow::{Context, Result, ensure};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::{fs, io};

const COLOUR: &str = "colour";

pub struct Layout {
    path: PathBuf,
    read: Option<String>,
    lines: BTreeSet<String>,
}

impl Layout {
    pub fn path_in(package: &Path) -> PathBuf {
        package.join("statescript.layout")
    }

    pub fn read(package: &Path) -> Result<Self> {
        let path = Self::path_in(package);
        let read = match fs::read_to_string(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            text => Some(text.with_context(|| format!("cannot read {}", path.display()))?),
        };
        let lines = lines(read.as_deref().unwrap_or_default());
        Ok(Self { path, read, lines })
    }

    pub fn places(&self, item: &str) -> BTreeMap<String, [i32; 2]> {
        let places = self.entries(item).filter_map(|(card, value)| {
            let (x, y) = value.split_once(' ')?;
            Some((card, [x.parse().ok()?, y.parse().ok()?]))
        });
        places.collect()
    }

    pub fn colours(&self) -> BTreeMap<String, String> {
        self.entries(COLOUR)
            .filter(|(_, colour)| is_colour(colour))
            .collect()
    }

    /// Follows the edits of one gesture. `deleted` are the nodes that it removed.
    pub fn follow(
        &mut self,
        item: &str,
        edits: &[Edit],
        effects: &Effects,
        deleted: &[String],
    ) -> Result<()> {
        for (old, new) in &effects.renamed {
            for (card, place) in self.places(item) {
                if let Some(rest) = rest_after(&card, old) {
                    self.set(item, &card, None);
                    self.place(item, &format!("{new}{rest}"), place)?;
                }
            }
        }
        for card in self.places(item).into_keys() {
            if deleted.iter().any(|node| rest_after(&card, node).is_some()) {
                self.set(item, &card, None);
            }
        }
        for edit in edits {
            match edit {
                Edit::Place { places } => places
                    .iter()
                    .try_for_each(|(card, place)| self.place(item, card, *place))?,
                Edit::Relayout => self
                    .places(item)
                    .keys()
                    .for_each(|card| self.set(item, card, None)),
                Edit::Colour { r#type, colour } => {
                    ensure!(is_word(r#type), "`{type}` is not the name of a type");
                    ensure!(
                        colour.is_empty() || is_colour(colour),
                        "a colour is written `#rrggbb`"
                    );
                    self.set(COLOUR, r#type, Some(&**colour).filter(|it| !it.is_empty()));
                }
                _ => {}
            }
        }
        effects
            .placed
            .iter()
            .try_for_each(|(card, place)| self.place(item, card, *place))
    }

    pub fn into_change(self) -> Change {
        let old = self.read.as_deref().unwrap_or_default();
        let newline = if old.contains("\r\n") { "\r\n" } else { "\n" };
        let after = match self.lines == lines(old) {
            true => self.read.clone(),
            false if self.lines.is_empty() => None,
            false => Some(Vec::from_iter(self.lines).join(&newline.repeat(2)) + newline),
        };
        let (path, before) = (self.path, self.read);
        Change {
            path,
            before,
            after,
        }
    }

    fn place(&mut self, item: &str, card: &str, [x, y]: [i32; 2]) -> Result<()> {
        ensure!(is_word(card), "`{card}` is not the name of a card");
        self.set(item, card, Some(&format!("{x} {y}")));
        Ok(())
    }

    fn set(&mut self, owner: &str, key: &str, value: Option<&str>) {
        self.lines
            .retain(|line| !line.split_whitespace().take(2).eq([owner, key]));
        self.lines
            .extend(value.map(|value| format!("{owner} {key} {value}")));
    }

    fn entries(&self, owner: &str) -> impl Iterator<Item = (String, String)> {
        self.lines.iter().filter_map(
            move |line| match &*Vec::from_iter(line.split_whitespace()) {
                [first, key, value @ ..] if *first == owner => {
                    Some((key.to_string(), value.join(" ")))
                }
                _ => None,
            },
        )
    }
}

fn lines(text: &str) -> BTreeSet<String> {
    let lines = text.trim_start_matches(BOM).lines().map(str::trim);
    lines
        .filter(|line| !line.is_empty())
        .map(str::to_owned)
        .collect()
}

/// Nothing for the card of `node` itself, and such as `@start` for a card that belongs to it.
fn rest_after<'a>(card: &'a str, node: &str) -> Option<&'a str> {
    card.strip_prefix(node)
        .filter(|rest| rest.is_empty() || rest.starts_with('@'))
}

fn is_word(text: &str) -> bool {
    !text.is_empty() && !text.contains(char::is_whitespace)
}

fn is_colour(text: &str) -> bool {
    text.strip_prefix('#')
        .is_some_and(|it| it.len() == 6 && it.bytes().all(|it| it.is_ascii_hexdigit()))
}
