//! `cargo statescript list`.

use crate::report::Reporter;
use crate::workspace::{Selection, Workspace};
use anyhow::Result;
use std::io::{self, Write};

#[derive(clap::Args)]
pub struct List {
    #[command(flatten)]
    selection: Selection,
}

impl List {
    pub fn run(self) -> Result<usize> {
        let workspace = Workspace::open(&self.selection)?;
        let (index, mut reporter) = (workspace.index(), Reporter::new(workspace.root()));
        let items = index.items();
        let width = items
            .iter()
            .map(|(it, _)| it.name.chars().count())
            .max()
            .unwrap_or_default();
        for (definition, id) in items {
            let kind = index.keyword(id);
            let place = reporter.place(&definition.site.file, definition.start);
            writeln!(
                io::stdout(),
                "{:width$}  {kind:7}  {place}",
                definition.name
            )?;
        }
        for it in index.skipped() {
            let place = reporter.place(&it.site.file, it.start);
            eprintln!("note: skipped the `graph!` at {place}, which is inside another macro");
        }
        reporter.unreadable(&index)?;
        Ok(reporter.count)
    }
}
