//! Writes the changes of one gesture, and takes them back.

use super::refusal::Refusal;
use crate::write;
use anyhow::{Context, Result, ensure};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

/// How many gestures can be undone.
const DEPTH: usize = 500;

/// A file's text before and after. `None` is no file.
pub struct Change {
    pub path: PathBuf,
    pub before: Option<String>,
    pub after: Option<String>,
}

struct Step {
    /// The id of the item that it was made in.
    item: String,
    changes: Vec<Change>,
}

pub struct History {
    /// Where the earlier text of each file that is written is kept.
    backups: PathBuf,
    done: Vec<Step>,
    undone: Vec<Step>,
}

impl History {
    pub fn new(backups: PathBuf) -> Self {
        let (done, undone) = Default::default();
        Self {
            backups,
            done,
            undone,
        }
    }

    pub fn can_undo(&self) -> bool {
        !self.done.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    pub fn perform(&mut self, item: String, mut changes: Vec<Change>) -> Result<()> {
        changes.retain(|it| it.before != it.after);
        if !changes.is_empty() {
            write_all(&self.backups, &mut changes)?;
            self.done.drain(..self.done.len().saturating_sub(DEPTH - 1));
            self.done.push(Step { item, changes });
            self.undone.clear();
        }
        Ok(())
    }

    /// Gives the id of the item that changed.
    pub fn undo(&mut self) -> Result<String> {
        step(&self.backups, &mut self.done, &mut self.undone).context("cannot undo")
    }

    pub fn redo(&mut self) -> Result<String> {
        step(&self.backups, &mut self.undone, &mut self.done).context("cannot redo")
    }
}

fn step(backups: &Path, from: &mut Vec<Step>, to: &mut Vec<Step>) -> Result<String> {
    let last = from.last_mut().context("there is no such step")?;
    write_all(backups, &mut last.changes)?;
    let item = last.item.clone();
    to.extend(from.pop());
    Ok(item)
}

/// Writes all of the changes or none, and turns each into its opposite.
fn write_all(backups: &Path, changes: &mut [Change]) -> Result<()> {
    for change in &*changes {
        let text = format!("{} has been changed elsewhere since", change.path.display());
        ensure!(
            fs::read_to_string(&change.path).ok() == change.before,
            Refusal::changed(text)
        );
    }
    for done in 0..changes.len() {
        if let Err(error) = write_one(backups, &mut changes[done]) {
            changes[..done]
                .iter_mut()
                .try_for_each(|it| write_one(backups, it))?;
            return Err(error.context(format!("cannot write {}", changes[done].path.display())));
        }
    }
    Ok(())
}

fn write_one(backups: &Path, change: &mut Change) -> Result<()> {
    let Change {
        path,
        before,
        after,
    } = change;
    if let Some((before, name)) = before.as_ref().zip(path.file_name()) {
        let time = SystemTime::now().duration_since(UNIX_EPOCH)?.as_micros();
        fs::create_dir_all(backups)?;
        fs::write(backups.join(format!("{time}-{}", name.display())), before)?;
    }
    match (&*before, &*after) {
        (Some(before), Some(after)) => write::replace(path, before, after)?,
        (None, Some(after)) => fs::write(&path, after)?,
        (_, None) => fs::remove_file(&path)?,
    }
    std::mem::swap(before, after);
    Ok(())
}
