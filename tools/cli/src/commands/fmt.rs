//! `cargo statescript fmt`.

use crate::findings::Finding;
use crate::format::{Indent, format};
use crate::index::{Index, Invocation};
use crate::report::Reporter;
use crate::source::SourceFile;
use crate::workspace::{Selection, Workspace};
use crate::write;
use anyhow::{Context, Result, ensure};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

#[derive(clap::Args)]
pub struct Fmt {
    /// Format just these files, which need not be in a package
    #[arg(conflicts_with_all = ["stdin", "workspace", "package", "manifest_path"])]
    files: Vec<PathBuf>,
    /// Write nothing, but show what would change
    #[arg(long)]
    check: bool,
    /// Read one file from standard input, and write it to standard output
    #[arg(long)]
    stdin: bool,
    /// Run rustfmt on it first, for an editor that has one command for formatting
    #[arg(long, requires = "stdin")]
    rustfmt: bool,
    #[command(flatten)]
    selection: Selection,
}

impl Fmt {
    pub fn run(self) -> Result<usize> {
        if self.stdin {
            return self.filter();
        }
        let mut reporter = Reporter::default();
        if self.files.is_empty() {
            let workspace = Workspace::open(&self.selection)?;
            reporter.root = workspace.root();
            self.format_all(&workspace.index(), &mut reporter)?;
        }
        for path in &self.files {
            match SourceFile::read(path) {
                Ok(file) => self.format_all(&Index::of_file(file), &mut reporter)?,
                Err(problem) => reporter.error(&Index::default(), &problem.to_string())?,
            }
        }
        Ok(reporter.count)
    }

    fn format_all(&self, index: &Index, reporter: &mut Reporter) -> Result<()> {
        reporter.unreadable(index)?;
        let invocations = index.selected(index.invocations.iter(), |it| (&it.site, it.start));
        for in_file in invocations.chunk_by(|a, b| a.site.file.path == b.site.file.path) {
            let file = &in_file[0].site.file;
            let name = reporter.name(&file.path);
            match formatted(index, in_file, reporter) {
                Ok(new) if new == file.text => {}
                Ok(new) if self.check => show_difference(&name, &file.text, &new, reporter)?,
                result => {
                    let written =
                        result.and_then(|new| write::replace(&file.path, &file.text, &new));
                    if let Err(error) = written {
                        reporter.error(index, &format!("cannot format {name}: {error:#}"))?;
                    }
                }
            }
        }
        Ok(())
    }

    fn filter(&self) -> Result<usize> {
        const NAME: &str = "<stdin>";
        let old = io::read_to_string(io::stdin()).context("cannot read standard input")?;
        let mut new = if self.rustfmt {
            self.rustfmt(&old)?
        } else {
            old.clone()
        };
        let index = Index::of_file(SourceFile::lex(Path::new(NAME), new.clone())?);
        let mut reporter = Reporter::default();
        let invocations = index.selected(index.invocations.iter(), |it| (&it.site, it.start));
        if !invocations.is_empty() {
            new = formatted(&index, &invocations, &mut reporter)?;
        }
        if !self.check {
            io::stdout().write_all(new.as_bytes())?;
        } else if new != old {
            show_difference(NAME, &old, &new, &mut reporter)?;
        }
        // An editor drops the output of a command that fails, and half-typed items are usual there.
        Ok(if self.rustfmt && !self.check {
            0
        } else {
            reporter.count
        })
    }

    fn rustfmt(&self, text: &str) -> Result<String> {
        let mut command = Command::new(std::env::var_os("RUSTFMT").unwrap_or("rustfmt".into()));
        let edition = Workspace::open(&self.selection)
            .ok()
            .and_then(|it| it.edition());
        command.args(["--edition", edition.unwrap_or("2024")]);
        let command = command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = command.spawn().context("cannot run rustfmt")?;
        // rustfmt reads all of its input before it writes, so this cannot block on a full pipe.
        let sent = child
            .stdin
            .take()
            .map_or(Ok(()), |mut it| it.write_all(text.as_bytes()));
        let output = child.wait_with_output()?;
        ensure!(output.status.success() && sent.is_ok(), "rustfmt failed");
        Ok(String::from_utf8(output.stdout)?)
    }
}

/// The new text of one file. Its syntax errors are reported, since they keep a `graph!` as it is.
fn formatted(
    index: &Index,
    invocations: &[&Invocation],
    reporter: &mut Reporter,
) -> Result<String> {
    for invocation in invocations {
        for error in invocation.items.iter().flat_map(|it| it.errors.iter()) {
            let finding = Finding::new(&invocation.site, error.clone(), invocation.body.span());
            reporter.finding(index, &finding)?;
        }
    }
    let file = &invocations[0].site.file;
    format(file, invocations, &Indent::of(&file.path)?)
}

fn show_difference(name: &str, old: &str, new: &str, reporter: &mut Reporter) -> io::Result<()> {
    reporter.count += 1;
    let difference = similar::TextDiff::from_lines(old, new);
    write!(
        io::stdout(),
        "{}",
        difference.unified_diff().header(name, name)
    )
}
