//! Where the files of modules are, and reading each of them once.

use super::model::{CrateId, Index};
use super::outline::Outline;
use super::tokens::Attributes;
use crate::source::{SourceFile, Unreadable};
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

/// By canonical path.
pub type Files = HashMap<PathBuf, Result<Rc<Outline>, Unreadable>>;

/// What the modules that are declared at some place are relative to.
pub struct Folders {
    /// For `mod name;`.
    modules: PathBuf,
    /// For `#[path]`.
    paths: PathBuf,
}

impl Folders {
    /// For a crate's root, a `mod.rs`, and a file that is named by its path.
    pub fn beside(file: &Path) -> Self {
        Self::both(file.parent().unwrap_or(file).to_owned())
    }

    fn both(folder: PathBuf) -> Self {
        Self {
            modules: folder.clone(),
            paths: folder,
        }
    }

    /// For the inside of `mod name { .. }`.
    pub fn inside(&self, name: &str, attributes: &Attributes) -> Self {
        let moved = attributes.paths.first().map(|path| self.paths.join(path));
        Self::both(moved.unwrap_or_else(|| self.modules.join(name)))
    }

    /// Each file that `mod name;` can mean under some `cfg`, with the folders that hold in it.
    pub fn files_of(&self, name: &str, attributes: &Attributes) -> Vec<(PathBuf, Self)> {
        let moved = attributes.paths.iter().map(|path| self.paths.join(path));
        let mut files: Vec<_> = moved
            .map(|path| (path.clone(), Self::beside(&path)))
            .collect();
        if !attributes.is_moved {
            let modules = self.modules.join(name);
            let nested = Some(modules.join("mod.rs")).filter(|path| path.exists());
            let path = nested.unwrap_or_else(|| self.modules.join(format!("{name}.rs")));
            let folders = Self {
                modules,
                ..Self::beside(&path)
            };
            files.push((path, folders));
        }
        files
    }
}

impl Index {
    /// Gives nothing, and keeps the cause, if the file cannot be read.
    pub(super) fn read(
        &mut self,
        path: &Path,
        krate: CrateId,
        earlier: &Files,
    ) -> Option<Rc<Outline>> {
        let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let files = self.files.entry(path);
        let file = files.or_insert_with_key(|path| outline(path, earlier));
        if let Err(problem) = file
            && self.crates[krate].is_selected
            && !self
                .unreadable
                .iter()
                .any(|known| known.path == problem.path)
        {
            self.unreadable.push(problem.clone());
        }
        file.clone().ok()
    }
}

/// The earlier one if the text is the same. A file's time and length can miss a change.
fn outline(path: &Path, earlier: &Files) -> Result<Rc<Outline>, Unreadable> {
    let text = SourceFile::text_of(path)?;
    match earlier.get(path) {
        Some(Ok(known)) if known.file.text == text => Ok(known.clone()),
        _ => Ok(Rc::new(Outline::new(SourceFile::lex(path, text)?))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_changed_file_is_lexed_again() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("lib.rs");
        std::fs::write(&path, "struct A;").unwrap();
        let first = outline(&path, &Files::new()).unwrap();
        let earlier = Files::from([(path.clone(), Ok(first.clone()))]);
        assert!(Rc::ptr_eq(&outline(&path, &earlier).unwrap(), &first));
        std::fs::write(&path, "struct B;").unwrap();
        assert_eq!(outline(&path, &earlier).unwrap().file.text, "struct B;");
    }
}
