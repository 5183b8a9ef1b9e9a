//! What the server keeps between calls, and the calls that change files.

use super::build::BuildError;
use super::catalogue::{self, Entry, digest};
use super::history::{Change, History};
use super::layout::Layout;
use super::refusal::Refusal;
use crate::edit::{self, Draft, Edit, Effects, Part};
use crate::format::Indent;
use crate::index::{Files, Index, Site};
use crate::workspace::Workspace;
use anyhow::{Result, bail, ensure};
use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

/// The lexer keeps every text that it has read, and can only let go of them all. It does so after this many indices.
const INDICES_BETWEEN_RELEASES: usize = 256;

pub struct Session {
    pub workspace: Workspace,
    /// The addresses of running games' inspectors.
    pub games: Vec<String>,
    pub(super) history: History,
    /// Those of the last `cargo check`.
    pub(super) build_errors: Vec<BuildError>,
    /// Every file that has been read.
    watched: BTreeSet<PathBuf>,
    /// What those files held when they were last read.
    files: Files,
    indices_since_release: usize,
}

impl Session {
    pub fn new(mut workspace: Workspace, games: Vec<String>) -> Self {
        // Opening writes nothing, not even a lock file.
        if workspace.resolve_dependencies(true).is_err() {
            eprintln!(
                "note: the types of dependencies are not known until the package has been built"
            );
        }
        let history = History::new(workspace.target_folder().join("statescript/backups"));
        let mut session = Self {
            workspace,
            games,
            history,
            build_errors: Vec::new(),
            watched: BTreeSet::new(),
            files: Files::new(),
            indices_since_release: 0,
        };
        session.index();
        session
    }

    pub fn index(&mut self) -> Index {
        let index = self.workspace.index_after(&self.files);
        self.indices_since_release += 1;
        self.files.extend(index.files.clone());
        self.watched.extend(index.files.keys().cloned());
        self.watched
            .extend(index.crates.iter().map(|it| Layout::path_in(&it.folder)));
        index
    }

    /// Call it only while no index is alive, since their spans lose their meaning.
    pub(super) fn release_old_texts(&mut self) {
        if self.indices_since_release >= INDICES_BETWEEN_RELEASES {
            self.indices_since_release = 0;
            self.files.clear();
            proc_macro2::extra::invalidate_current_thread_spans();
        }
    }

    /// Changes whenever a file does.
    pub(super) fn revision(&self) -> String {
        let stamp = |path| {
            fs::metadata(path)
                .ok()
                .map(|it| (it.modified().ok(), it.len(), it.permissions().readonly()))
        };
        digest(Vec::from_iter(self.watched.iter().map(stamp)))
    }

    /// Why a file must not be written, if so.
    pub(super) fn check_writable(&self, index: &Index, site: &Site) -> Result<()> {
        let (krate, path) = (index.crate_of(site), &site.file.path);
        let is_inside = path.starts_with(&krate.folder) || path.starts_with(self.workspace.root());
        ensure!(
            krate.is_selected && is_inside,
            "{} is outside the packages that are being edited",
            path.display()
        );
        ensure!(
            !fs::metadata(path)?.permissions().readonly(),
            "{} is read-only",
            path.display()
        );
        Ok(())
    }

    /// The item as the page saw it, unless its file has changed since.
    pub(super) fn draft(&self, index: &Index, entry: &Entry, version: &str) -> Result<Draft> {
        let file = &entry.definition.site.file;
        if digest(&file.text) != version {
            bail!(Refusal::changed(
                "the file has changed meanwhile, so nothing was written"
            ));
        }
        let body = index.invocations[entry.item.invocation]
            .body
            .span()
            .byte_range()
            .start;
        Draft::new(
            &file.path,
            file.text.clone(),
            body,
            entry.item.position,
            &Indent::of(&file.path)?,
        )
    }

    pub(super) fn edit(
        &mut self,
        item: &str,
        version: &str,
        edits: &[Edit],
    ) -> Result<(Draft, Effects)> {
        let index = self.index();
        let entry = catalogue::find(&index, item)?;
        let site = &entry.definition.site;
        self.check_writable(&index, site)?;
        let mut draft = self.draft(&index, &entry, version)?;
        let mut deleted: Vec<_> = draft.parts().into_iter().filter_map(Part::name).collect();
        let effects = edit::apply(&mut draft, edits)?;
        deleted.retain(|name| draft.node(name).is_none());

        let mut layout = Layout::read(&index.crate_of(site).folder)?;
        layout.follow(
            &index.full_name(entry.definition),
            edits,
            &effects,
            &deleted,
        )?;
        let source = Change {
            path: site.file.path.clone(),
            before: Some(site.file.text.clone()),
            after: Some(draft.file.text.clone()),
        };
        self.history
            .perform(entry.id, vec![source, layout.into_change()])?;
        Ok((draft, effects))
    }
}
