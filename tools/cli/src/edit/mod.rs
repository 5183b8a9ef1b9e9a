//! Turns each gesture of the editor into the small change to the source that a person would type.
//!
//! Nothing is reprinted: an edit splices bytes, and the item is parsed again after each step.

mod add;
mod blocks;
mod connect;
mod delete;
mod draft;
mod field;
mod fields;
mod parts;
mod placing;
mod rename;
mod set;
mod snippet;
#[cfg(test)]
mod tests;

pub use add::copy;
pub use draft::Draft;
pub use fields::fields;
pub use parts::{At, Part};

use anyhow::{Context, Result, bail};
use draft::Mark;
use serde::Deserialize;
use std::collections::BTreeMap;

#[derive(Clone, Debug, Deserialize)]
#[serde(tag = "op", rename_all = "snake_case")]
pub enum Edit {
    /// Adds statements, each beside its kin. A node whose name is taken gets a number.
    Add {
        text: String,
        into: Option<At>,
        /// Another name for the first node.
        name: Option<String>,
        /// A path to import.
        uses: Option<String>,
        /// A source to connect to the first node.
        from: Option<String>,
        place: Option<[i32; 2]>,
    },
    Connect {
        from: String,
        to: String,
        into: Option<At>,
    },
    /// Sets one of the `fields` of a statement, or of the item. An empty text removes it.
    Set {
        at: Option<At>,
        field: String,
        text: String,
    },
    Invert {
        at: At,
    },
    Reorder {
        at: At,
        before: Option<At>,
        after: Option<At>,
    },
    /// A node takes its connections along.
    Delete {
        at: Vec<At>,
    },
    Rename {
        at: At,
        name: String,
    },
    Group {
        at: Vec<At>,
        name: String,
    },
    Move {
        at: Vec<At>,
        into: Option<At>,
    },
    /// These three change only the layout file.
    Place {
        places: BTreeMap<String, [i32; 2]>,
    },
    Relayout,
    Colour {
        r#type: String,
        colour: String,
    },
}

/// What an edit did to the names of nodes, which the layout file and the page have to follow.
#[derive(Default)]
pub struct Effects {
    pub added: Vec<String>,
    pub renamed: Vec<(String, String)>,
    pub placed: Vec<(String, [i32; 2])>,
}

/// Every `At` refers to the draft as it is before the first edit.
pub fn apply(draft: &mut Draft, edits: &[Edit]) -> Result<Effects> {
    let (mut effects, start, cycles) = (Effects::default(), draft.mark(0), draft.cycles());
    for edit in edits {
        apply_one(draft, edit, start, &mut effects)?;
    }
    let now = draft.cycles();
    match now.iter().find(|cycle| !cycles.contains(cycle)) {
        Some(cycle) if now.len() > cycles.len() => bail!("{cycle}"),
        _ => Ok(effects),
    }
}

fn apply_one(draft: &mut Draft, edit: &Edit, start: Mark, effects: &mut Effects) -> Result<()> {
    let now = |at: &At| {
        draft
            .follow(start.at(*at))
            .context("that statement is gone")
    };
    let optional = |at: &Option<At>| at.as_ref().map(now).transpose();
    let all = |list: &[At]| list.iter().map(now).collect::<Result<Vec<_>>>();
    match edit {
        Edit::Add {
            text,
            into,
            name,
            uses,
            from,
            place,
        } => {
            let into = optional(into)?;
            let block = into.map(|at| draft.mark(at));
            let added = add::add(draft, text, into, name.as_deref())?;
            if let Some((from, to)) = from.as_ref().zip(added.first()) {
                let into = block.and_then(|block| draft.follow(block));
                connect::connect(draft, from, to, into)?;
            }
            if let Some(path) = uses {
                add::import(draft, path)?;
            }
            effects.placed.extend(added.first().cloned().zip(*place));
            effects.added.extend(added);
        }
        Edit::Connect { from, to, into } => {
            let into = optional(into)?;
            connect::connect(draft, from, to, into)?;
        }
        Edit::Set { at, field, text } => {
            let at = optional(at)?;
            let mark = at.map(|at| draft.mark(at));
            set::set(draft, at, field, text)?;
            if let Some(block) = mark
                .and_then(|it| draft.follow(it))
                .filter(|_| field == "parallel")
            {
                blocks::mend_start(draft, block)?;
            }
        }
        Edit::Invert { at } => {
            let at = now(at)?;
            set::invert(draft, at)?;
        }
        Edit::Reorder { at, before, after } => {
            let other = before.or(*after).context("give `before` or `after`")?;
            let (at, other) = (now(at)?, now(&other)?);
            placing::reorder(draft, at, other, before.is_some())?;
        }
        Edit::Delete { at } => {
            let at = all(at)?;
            delete::delete(draft, &at)?;
        }
        Edit::Rename { at, name } => {
            let at = now(at)?;
            effects.renamed.push(rename::rename(draft, at, name)?);
        }
        Edit::Group { at, name } => {
            let at = all(at)?;
            effects.added.push(blocks::group(draft, &at, name)?);
        }
        Edit::Move { at, into } => {
            let (at, into) = (all(at)?, optional(into)?);
            blocks::move_into(draft, &at, into)?;
        }
        Edit::Place { .. } | Edit::Relayout | Edit::Colour { .. } => {}
    }
    Ok(())
}
