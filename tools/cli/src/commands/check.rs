//! `cargo statescript check`.

use crate::findings::findings;
use crate::report::{MessageFormat, Reporter};
use crate::workspace::{Selection, Workspace};
use anyhow::Result;
use serde_json::json;
use statescript_syntax::diagnostic::count;
use std::io::{self, Write};

#[derive(clap::Args)]
pub struct Check {
    /// How errors are shown
    #[arg(long, value_enum, default_value_t, value_name = "FORMAT")]
    message_format: MessageFormat,
    #[command(flatten)]
    selection: Selection,
}

impl Check {
    pub fn run(self) -> Result<usize> {
        let mut workspace = Workspace::open(&self.selection)?;
        let (index, findings) = workspace.with_types(findings);
        let mut reporter = Reporter::new(workspace.root());
        reporter.format = self.message_format;
        reporter.unreadable(&index)?;
        for finding in &findings {
            reporter.finding(&index, finding)?;
        }
        if reporter.format == MessageFormat::Json {
            let end = json!({ "reason": "build-finished", "success": reporter.count == 0 });
            writeln!(io::stdout(), "{end}")?;
        } else {
            if let skipped @ 1.. = index.skipped().len() {
                eprintln!(
                    "note: skipped {skipped} `graph!` inside other macros; `list` says where"
                );
            }
            let items = count(index.items().len(), "item");
            eprintln!("checked {items}: {}", count(reporter.count, "error"));
        }
        Ok(reporter.count)
    }
}
