//! The packages that a command is about, as cargo sees them.

mod crates;
mod selection;

pub use selection::Selection;

use crate::index::{Files, Index};
use anyhow::{Context, Result, bail};
use cargo_metadata::{Metadata, MetadataCommand, Package, PackageId};
use std::path::{Path, PathBuf};
use std::process::Command;

pub struct Workspace {
    metadata: Metadata,
    selection: Selection,
    selected: Vec<PackageId>,
}

impl Workspace {
    /// Asks cargo about the members alone, which needs no network and writes nothing.
    pub fn open(selection: &Selection) -> Result<Self> {
        let metadata = metadata(selection, vec!["--no-deps".to_owned()])?;
        let members = metadata.workspace_packages();
        let find = |spec: &String| {
            let is_meant = |it: &&&Package| {
                *it.name == *spec
                    || format!("{}@{}", it.name, it.version) == *spec
                    || it.id.repr == *spec
            };
            let found = members.iter().find(is_meant).map(|it| it.id.clone());
            found.with_context(|| {
                let names: Vec<_> = members.iter().map(|it| it.name.as_str()).collect();
                format!(
                    "the workspace has no package `{spec}`, only {}",
                    names.join(", ")
                )
            })
        };
        let excluded: Vec<_> = selection.exclude.iter().map(find).collect::<Result<_>>()?;
        let mut selected = match &*selection.package {
            _ if selection.workspace => metadata.workspace_members.clone(),
            [] => metadata.workspace_default_members.to_vec(),
            specs => specs.iter().map(find).collect::<Result<_>>()?,
        };
        selected.retain(|id| !excluded.contains(id));
        for feature in selection
            .features
            .iter()
            .flat_map(|list| list.split_whitespace())
        {
            let has_it = |id: &PackageId| metadata[id].features.contains_key(feature);
            if !feature.contains('/') && !selected.iter().any(has_it) {
                bail!("none of the selected packages has the feature `{feature}`");
            }
        }
        let selection = selection.clone();
        Ok(Self {
            metadata,
            selection,
            selected,
        })
    }

    pub fn root(&self) -> PathBuf {
        crates::canonical(&self.metadata.workspace_root)
    }

    pub fn target_folder(&self) -> &Path {
        self.metadata.target_directory.as_std_path()
    }

    /// A command that checks every target of the selected packages, with JSON messages.
    pub fn cargo_check(&self) -> Command {
        let mut cargo = cargo();
        cargo.args([
            "check",
            "--all-targets",
            "--keep-going",
            "--message-format=json",
        ]);
        cargo.current_dir(&self.metadata.workspace_root);
        cargo.args(self.selected.iter().map(|id| format!("--package={id}")));
        cargo.args(self.selection.feature_options());
        cargo
    }

    /// That of the first selected package.
    pub fn edition(&self) -> Option<&'static str> {
        Some(self.metadata[self.selected.first()?].edition.as_str())
    }

    /// Reads every target of the selected packages, and the libraries that they could take states from.
    pub fn index(&self) -> Index {
        self.index_after(&Files::new())
    }

    /// The same, and sooner where the `earlier` files have not changed.
    pub fn index_after(&self, earlier: &Files) -> Index {
        crates::index(&self.metadata, &self.selection, &self.selected, earlier)
    }

    /// Lets later indices read the dependencies outside the workspace, as a build for this computer
    /// has them. Unless `is_frozen`, cargo may download them and write `Cargo.lock`.
    pub fn resolve_dependencies(&mut self, is_frozen: bool) -> Result<()> {
        let version = String::from_utf8(cargo().arg("-vV").output()?.stdout)?;
        let host = version.lines().find_map(|line| line.strip_prefix("host: "));
        let mut options = self.selection.feature_options();
        options.extend(host.map(|host| format!("--filter-platform={host}")));
        options.extend(is_frozen.then(|| "--frozen".to_owned()));
        self.metadata = metadata(&self.selection, options)?;
        Ok(())
    }

    /// Runs `work` on the index, and again with the dependencies if it wanted a type from one.
    pub fn with_types<T>(&mut self, work: impl Fn(&Index) -> T) -> (Index, T) {
        let index = self.index();
        let result = work(&index);
        if !index.wants_dependencies.get() || self.metadata.resolve.is_some() {
            return (index, result);
        }
        if let Err(error) = self.resolve_dependencies(false) {
            eprintln!("warning: the types of dependencies are not known: {error:#}");
            return (index, result);
        }
        self.with_types(work)
    }
}

fn cargo() -> Command {
    Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()))
}

fn metadata(selection: &Selection, options: Vec<String>) -> Result<Metadata> {
    let mut command = MetadataCommand::new();
    if let Some(path) = &selection.manifest_path {
        command.manifest_path(path);
    }
    command.other_options(options);
    match command.exec() {
        Err(cargo_metadata::Error::CargoMetadata { stderr }) => {
            bail!("{}", stderr.trim().trim_start_matches("error: "))
        }
        result => Ok(result?),
    }
}
