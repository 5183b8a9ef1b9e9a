//! Adds a workspace's crates to an index, each with the crates that it can name.

use super::selection::Selection;
use crate::index::{Builder, Crate, CrateId, Extern, Files, Index};
use cargo_metadata::{Dependency, Metadata, Package, PackageId, Target};
use serde_json::json;
use std::collections::HashMap;
use std::path::{Path, PathBuf};

const LIBRARY: &str = "statescript";

pub fn index(
    metadata: &Metadata,
    selection: &Selection,
    selected: &[PackageId],
    earlier: &Files,
) -> Index {
    let mut crates = Crates {
        metadata,
        selection,
        selected,
        builder: Builder::new(earlier),
        libraries: HashMap::new(),
    };
    for package in selected.iter().map(|id| &metadata[id]) {
        let library = library_of(package).map(|target| (target, crates.library(package)));
        for target in package.targets.iter().filter(|target| !is_library(target)) {
            let own = library.map(|(target, id)| (target.name.replace('-', "_"), id));
            crates.add(package, target, own);
        }
    }
    crates.builder.finish()
}

/// The crates of a workspace, as they are added to an index.
struct Crates<'a> {
    metadata: &'a Metadata,
    selection: &'a Selection,
    selected: &'a [PackageId],
    builder: Builder<'a>,
    libraries: HashMap<&'a PackageId, Extern>,
}

impl<'a> Crates<'a> {
    fn find(&self, user: &Package, dependency: &Dependency) -> Option<&'a Package> {
        let resolved = self
            .metadata
            .resolve
            .iter()
            .flat_map(|resolve| &resolve.nodes);
        let used = resolved
            .filter(|node| node.id == user.id)
            .flat_map(|node| &node.dependencies);
        let used: Vec<_> = used.collect();
        self.metadata.packages.iter().find(|package| {
            let is_there = dependency.path.as_deref() == package.manifest_path.parent();
            let is_used = used.contains(&&package.id) && dependency.req.matches(&package.version);
            *package.name == dependency.name && (is_there || is_used)
        })
    }

    fn library(&mut self, package: &'a Package) -> Extern {
        if let Some(known) = self.libraries.get(&package.id) {
            return *known;
        }
        // Dev-dependencies can form a circle.
        self.libraries.insert(&package.id, Extern::Unread);
        let id = library_of(package).and_then(|target| self.add(package, target, None));
        let library = match id {
            _ if package.name == LIBRARY => Extern::Statescript,
            Some(id) => Extern::Read(id),
            None => Extern::Unread,
        };
        self.libraries.insert(&package.id, library);
        library
    }

    /// Leaves out a dependency that can have no states, since statescript is nowhere below it.
    fn add(
        &mut self,
        package: &'a Package,
        target: &Target,
        own_library: Option<(String, Extern)>,
    ) -> Option<CrateId> {
        let mut externs = HashMap::from_iter(own_library);
        for dependency in &package.dependencies {
            let found = self.find(package, dependency);
            let library = found.and_then(library_of).map(|target| &target.name);
            let name = dependency
                .rename
                .as_ref()
                .or(library)
                .unwrap_or(&dependency.name);
            let meaning = match found {
                _ if dependency.name == LIBRARY => Extern::Statescript,
                Some(package) => self.library(package),
                None => Extern::Unread,
            };
            externs.insert(name.replace('-', "_"), meaning);
        }
        let is_selected = self.selected.contains(&package.id);
        if !is_selected && externs.values().all(|it| matches!(it, Extern::Unread)) {
            return None;
        }
        let identity = [
            ("package_id", json!(package.id)),
            ("manifest_path", json!(package.manifest_path)),
            ("target", json!(target)),
        ];
        let krate = Crate {
            root: 0,
            externs,
            is_selected,
            folder: canonical(
                package
                    .manifest_path
                    .parent()
                    .unwrap_or(&package.manifest_path),
            ),
            is_test: target.is_test() || target.is_bench(),
            features: self.selection.features_of(package, target),
            identity: identity
                .map(|(key, value)| (key.to_owned(), value))
                .into_iter()
                .collect(),
        };
        let name = target.name.replace('-', "_");
        Some(
            self.builder
                .add_crate(krate, name, target.src_path.as_std_path()),
        )
    }
}

fn library_of(package: &Package) -> Option<&Target> {
    package.targets.iter().find(|target| is_library(target))
}

fn is_library(target: &Target) -> bool {
    let is_program = target.is_bin() || target.is_example() || target.is_custom_build();
    !(is_program || target.is_test() || target.is_bench())
}

/// Without symbolic links, as the paths of files are in an index.
pub fn canonical(path: impl AsRef<Path>) -> PathBuf {
    let path = path.as_ref();
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}
