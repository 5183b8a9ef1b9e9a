//! `cargo statescript diagram`.

use super::named;
use crate::analysis::Analyses;
use crate::describe::Describer;
use crate::findings;
use crate::report::Reporter;
use crate::workspace::{Selection, Workspace};
use anyhow::{Context, Result, bail};
use clap::ValueEnum;
use statescript_syntax::diagnostic::list;
use std::io::{self, Write};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Diagram {
    /// The item: `Door`, or where several have that name, `house::Door` or `src/house.rs:12`
    name: String,
    /// The language [default: as the extension of FILE says, or else mermaid]
    #[arg(short, long, value_enum)]
    format: Option<Format>,
    /// Write to a file rather than to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    selection: Selection,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Mermaid,
    #[value(alias = "gv")]
    Dot,
    Svg,
}

impl Diagram {
    pub fn run(self) -> Result<usize> {
        let mut workspace = Workspace::open(&self.selection)?;
        let mut reporter = Reporter::new(workspace.root());
        let (index, described) = workspace.with_types(|index| {
            let (id, analyses) = (
                named::find(index, &self.name, &reporter)?,
                Analyses::new(index),
            );
            let mut describer = Describer::new(&analyses, &reporter.root);
            let info = describer.info(id);
            let drawn = describer.items().into_iter();
            let errors: Vec<_> = drawn
                .flat_map(|id| findings::of_item(&analyses, id))
                .collect();
            anyhow::Ok((info, describer.unknown, errors))
        });
        reporter.unreadable(&index)?;
        let (info, unknown, errors) = described?;
        if !errors.is_empty() {
            errors
                .iter()
                .try_for_each(|error| reporter.finding(&index, error))?;
            return Ok(reporter.count);
        }
        let info = info.with_context(|| format!("`{}` is left out by every `cfg`", self.name))?;
        if !unknown.is_empty() {
            eprintln!(
                "note: no type was found for {}, so only wired ports are drawn",
                list(&unknown)
            );
        }
        let extension = self
            .output
            .as_ref()
            .and_then(|path| path.extension()?.to_str());
        let format = self
            .format
            .or_else(|| Format::from_str(extension?, true).ok());
        let text = match format.unwrap_or(Format::Mermaid) {
            Format::Mermaid => info.mermaid().to_string(),
            Format::Dot => info.dot().to_string(),
            Format::Svg => statescript_view::svg(&statescript::__private::describe(info)),
        };
        match &self.output {
            Some(path) if path.extension().is_some_and(|it| it == "rs") => {
                bail!(
                    "{} is Rust source, which a diagram must not replace",
                    path.display()
                )
            }
            Some(path) => std::fs::write(path, text)
                .with_context(|| format!("cannot write {}", path.display()))?,
            None => io::stdout().write_all(text.as_bytes())?,
        }
        Ok(reporter.count)
    }
}
