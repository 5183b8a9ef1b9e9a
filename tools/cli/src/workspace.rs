//! The packages that a command is about, as cargo sees them.

use crate::index::{Builder, Crate, CrateId, Extern, Index};
use anyhow::{Context, Result, bail};
use cargo_metadata::{Dependency, Metadata, MetadataCommand, Package, PackageId, Target};
use serde_json::json;
use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

const LIBRARY: &str = "statescript";

#[derive(Clone, Default, clap::Args)]
#[command(next_help_heading = "Package selection")]
pub struct Selection {
    /// Path to Cargo.toml
    #[arg(long, value_name = "PATH")]
    pub manifest_path: Option<PathBuf>,
    /// Package to read
    #[arg(short, long, value_name = "SPEC")]
    pub package: Vec<String>,
    /// Read every package in the workspace
    #[arg(long, alias = "all")]
    pub workspace: bool,
    /// Leave out a package
    #[arg(long, value_name = "SPEC", requires = "workspace")]
    pub exclude: Vec<String>,
    /// Features to turn on, separated by commas
    #[arg(short = 'F', long, value_delimiter = ',')]
    pub features: Vec<String>,
    /// Turn on every feature
    #[arg(long)]
    pub all_features: bool,
    /// Do not turn on the `default` feature
    #[arg(long)]
    pub no_default_features: bool,
}

pub struct Workspace {
    metadata: Metadata,
    selection: Selection,
    selected: Vec<PackageId>,
}

impl Workspace {
    /// Asks cargo about the members alone, which needs no network and writes nothing.
    pub fn open(selection: &Selection) -> Result<Self> {
        let metadata = metadata(selection, &["--no-deps"])?;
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
        let root = Path::new(&self.metadata.workspace_root);
        root.canonicalize().unwrap_or_else(|_| root.to_owned())
    }

    /// That of the first selected package.
    pub fn edition(&self) -> Option<&'static str> {
        Some(self.metadata[self.selected.first()?].edition.as_str())
    }

    /// Reads every target of the selected packages, and the libraries that they could take states from.
    pub fn index(&self) -> Index {
        let mut crates = Crates {
            workspace: self,
            builder: Builder::default(),
            libraries: HashMap::new(),
        };
        for package in self.selected.iter().map(|id| &self.metadata[id]) {
            let library = library_of(package).map(|target| (target, crates.library(package)));
            for target in package.targets.iter().filter(|target| !is_library(target)) {
                let own = library.map(|(target, id)| (target.name.replace('-', "_"), id));
                crates.add(package, target, own);
            }
        }
        crates.builder.finish()
    }

    /// Runs `work` on the index, and again with the dependencies if it wanted a type from one.
    pub fn with_types<T>(&mut self, work: impl Fn(&Index) -> T) -> (Index, T) {
        let index = self.index();
        let result = work(&index);
        if !index.wants_dependencies.get() || self.metadata.resolve.is_some() {
            return (index, result);
        }
        match metadata(&self.selection, &["--all-features"]) {
            Ok(metadata) => self.metadata = metadata,
            Err(error) => {
                eprintln!("warning: the types of dependencies are not known: {error:#}");
                return (index, result);
            }
        }
        self.with_types(work)
    }

    fn find(&self, user: &Package, dependency: &Dependency) -> Option<&Package> {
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

    fn features(&self, package: &Package, target: &Target) -> BTreeSet<String> {
        let selection = &self.selection;
        let asked = selection
            .features
            .iter()
            .flat_map(|list| list.split_whitespace());
        let own = format!("{}/", package.name);
        let mut pending: Vec<_> = asked.map(|name| name.trim_start_matches(&own)).collect();
        pending.extend(target.required_features.iter().map(String::as_str));
        pending.extend((!selection.no_default_features).then_some("default"));
        pending.extend(
            package
                .features
                .keys()
                .map(String::as_str)
                .filter(|_| selection.all_features),
        );
        let mut features = BTreeSet::new();
        while let Some(written) = pending.pop() {
            // `dependency/feature` also turns on an optional dependency's own feature.
            let name = written.split_once('/').map_or(written, |(name, _)| name);
            if let Some(implied) = package.features.get(name)
                && features.insert(name.to_owned())
            {
                pending.extend(implied.iter().map(String::as_str));
            }
        }
        features
    }
}

/// The crates of a workspace, as they are added to an index.
struct Crates<'a> {
    workspace: &'a Workspace,
    builder: Builder,
    libraries: HashMap<&'a PackageId, Extern>,
}

impl<'a> Crates<'a> {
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
        let workspace = self.workspace;
        let mut externs = HashMap::from_iter(own_library);
        for dependency in &package.dependencies {
            let found = workspace.find(package, dependency);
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
        let is_selected = workspace.selected.contains(&package.id);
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
            is_test: target.is_test() || target.is_bench(),
            features: workspace.features(package, target),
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

fn metadata(selection: &Selection, options: &[&str]) -> Result<Metadata> {
    let mut command = MetadataCommand::new();
    if let Some(path) = &selection.manifest_path {
        command.manifest_path(path);
    }
    command.other_options(Vec::from_iter(options.iter().map(ToString::to_string)));
    match command.exec() {
        Err(cargo_metadata::Error::CargoMetadata { stderr }) => {
            bail!("{}", stderr.trim().trim_start_matches("error: "))
        }
        result => Ok(result?),
    }
}

fn library_of(package: &Package) -> Option<&Target> {
    package.targets.iter().find(|target| is_library(target))
}

fn is_library(target: &Target) -> bool {
    let is_program = target.is_bin() || target.is_example() || target.is_custom_build();
    !(is_program || target.is_test() || target.is_bench())
}
