//! The options that say which packages are read, and with which features.

use cargo_metadata::{Package, Target};
use std::collections::BTreeSet;
use std::path::PathBuf;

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

impl Selection {
    /// For passing on to cargo.
    pub(super) fn feature_options(&self) -> Vec<String> {
        let flags = [
            ("--all-features", self.all_features),
            ("--no-default-features", self.no_default_features),
        ];
        let flags = flags
            .into_iter()
            .filter(|it| it.1)
            .map(|it| it.0.to_owned());
        flags
            .chain(
                self.features
                    .iter()
                    .map(|list| format!("--features={list}")),
            )
            .collect()
    }

    /// Those that are on in a build of `target`.
    pub(super) fn features_of(&self, package: &Package, target: &Target) -> BTreeSet<String> {
        let asked = self
            .features
            .iter()
            .flat_map(|list| list.split_whitespace());
        let own = format!("{}/", package.name);
        let mut pending: Vec<_> = asked.map(|name| name.trim_start_matches(&own)).collect();
        pending.extend(target.required_features.iter().map(String::as_str));
        pending.extend((!self.no_default_features).then_some("default"));
        pending.extend(
            package
                .features
                .keys()
                .map(String::as_str)
                .filter(|_| self.all_features),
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
