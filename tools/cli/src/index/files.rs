//! Where the files of modules are, and reading each of them once.

use super::model::{CrateId, Index};
use super::tokens::Attributes;
use crate::source::SourceFile;
use std::path::{Path, PathBuf};
use std::rc::Rc;

/// What the modules that are declared at some place are relative to.
#[derive(Clone)]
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
    pub(super) fn read(&mut self, path: &Path, krate: CrateId) -> Option<Rc<SourceFile>> {
        let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let files = self.files.entry(path);
        let file = files.or_insert_with_key(|path| SourceFile::read(path).map(Rc::new));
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
