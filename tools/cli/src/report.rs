//! Shows findings as rustc does: drawn on the source for people, or as JSON for editors.

use crate::findings::Finding;
use crate::index::Index;
use crate::source::{BOM, SourceFile, Unreadable, range};
use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use serde_json::{Value, json};
use statescript_syntax::extent::Extent;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
pub enum MessageFormat {
    /// With the source, on standard error
    #[default]
    Human,
    /// One line each, on standard error
    Short,
    /// As `cargo check` writes it, on standard output
    Json,
}

#[derive(Default)]
pub struct Reporter {
    /// What paths are shown from.
    pub root: PathBuf,
    pub format: MessageFormat,
    /// How many errors it has shown.
    pub count: usize,
}

impl Reporter {
    pub fn new(root: PathBuf) -> Self {
        Self {
            root,
            ..Self::default()
        }
    }

    pub fn name(&self, path: &Path) -> String {
        path.strip_prefix(&self.root)
            .unwrap_or(path)
            .display()
            .to_string()
    }

    /// Such as `src/door.rs:12`.
    pub fn place(&self, file: &SourceFile, at: usize) -> String {
        format!("{}:{}", self.name(&file.path), file.line_of(at))
    }

    pub fn finding(&mut self, index: &Index, finding: &Finding) -> io::Result<()> {
        self.count += 1;
        let Finding { site, diagnostic } = finding;
        match self.format {
            MessageFormat::Human => writeln!(
                anstream::stderr(),
                "{}\n",
                self.draw(finding, Renderer::styled())
            ),
            MessageFormat::Short => {
                let at = range(diagnostic.span).start;
                let (place, column) = (self.place(&site.file, at), site.file.column_of(at));
                writeln!(
                    io::stderr(),
                    "{place}:{column}: error: {}",
                    diagnostic.message
                )
            }
            MessageFormat::Json => {
                let primary = self.span(&site.file, diagnostic.span, None);
                let notes = diagnostic.notes.iter();
                let notes = notes.map(|it| self.span(&site.file, it.span, Some(&it.message)));
                let mut message = message("error", &diagnostic.message);
                message["spans"] = [primary].into_iter().chain(notes).collect();
                message["children"] = diagnostic
                    .help
                    .iter()
                    .map(|it| self::message("help", it))
                    .collect();
                message["rendered"] = json!(self.draw(finding, Renderer::plain()) + "\n\n");
                write_json(index.crate_of(site).identity.clone(), message)
            }
        }
    }

    /// An error that has no place in a file.
    pub fn error(&mut self, index: &Index, text: &str) -> io::Result<()> {
        self.count += 1;
        let title = [Group::with_title(Level::ERROR.primary_title(text))];
        if self.format != MessageFormat::Json {
            return writeln!(anstream::stderr(), "{}", Renderer::styled().render(&title));
        }
        let mut message = message("error", text);
        message["rendered"] = json!(Renderer::plain().render(&title) + "\n");
        let krate = index.crates.iter().find(|krate| krate.is_selected);
        write_json(
            krate.map(|it| it.identity.clone()).unwrap_or_default(),
            message,
        )
    }

    pub fn unreadable(&mut self, index: &Index) -> io::Result<()> {
        for problem in &index.unreadable {
            let path = self.name(&problem.path).into();
            self.error(
                index,
                &Unreadable {
                    path,
                    ..problem.clone()
                }
                .to_string(),
            )?;
        }
        Ok(())
    }

    fn draw(&self, finding: &Finding, renderer: Renderer) -> String {
        let Finding { site, diagnostic } = finding;
        let text = site.file.text.trim_start_matches(BOM);
        let skipped = site.file.text.len() - text.len();
        let bytes = |extent| {
            range(extent).start.saturating_sub(skipped)..range(extent).end.saturating_sub(skipped)
        };
        let notes = diagnostic.notes.iter();
        let snippet = Snippet::source(text)
            .path(self.name(&site.file.path))
            .annotation(AnnotationKind::Primary.span(bytes(diagnostic.span)))
            .annotations(notes.map(|it| {
                AnnotationKind::Context
                    .span(bytes(it.span))
                    .label(&it.message)
            }));
        let group = Level::ERROR
            .primary_title(&diagnostic.message)
            .element(snippet);
        renderer.render(&[group.elements(diagnostic.help.iter().map(|it| Level::HELP.message(it)))])
    }

    /// Only a note has a label.
    fn span(&self, file: &SourceFile, extent: Extent, label: Option<&str>) -> Value {
        let bytes = range(extent);
        let (first, last) = (file.line_of(bytes.start), file.line_of(bytes.end));
        let lines = (first..=last).map(|number| {
            let line = file.line(number);
            json!({
                "text": file.text[line.clone()],
                "highlight_start": file.column_of(bytes.start.max(line.start)),
                "highlight_end": file.column_of(bytes.end.min(line.end)),
            })
        });
        json!({
            "file_name": self.name(&file.path),
            "byte_start": bytes.start,
            "byte_end": bytes.end,
            "line_start": first,
            "line_end": last,
            "column_start": file.column_of(bytes.start),
            "column_end": file.column_of(bytes.end),
            "is_primary": label.is_none(),
            "text": Value::from_iter(lines),
            "label": label,
            "suggested_replacement": null,
            "suggestion_applicability": null,
            "expansion": null,
        })
    }
}

fn message(level: &str, text: &str) -> Value {
    json!({ "message": text, "code": null, "level": level, "spans": [], "children": [], "rendered": null })
}

fn write_json(mut line: serde_json::Map<String, Value>, message: Value) -> io::Result<()> {
    line.insert("reason".to_owned(), json!("compiler-message"));
    line.insert("message".to_owned(), message);
    writeln!(io::stdout(), "{}", Value::Object(line))
}
