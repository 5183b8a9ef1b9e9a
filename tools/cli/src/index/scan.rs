//! Walks a crate's outlines from its root file, through every module under every `#[cfg]`.

use super::files::{Files, Folders};
use super::model::{
    Binding, CrateId, Definition, Extern, Index, Invocation, Meaning, Namespace, Scope, ScopeId,
    Site, Visible,
};
use super::outline::{Fact, FactKind, MacroCall, Outline};
use super::tokens::Attributes;
use std::path::{Path, PathBuf};
use std::rc::Rc;

pub struct Scanner<'a> {
    pub index: &'a mut Index,
    /// Every use of a macro that could be `graph!` under another name.
    pub candidates: &'a mut Vec<(Site, Rc<MacroCall>)>,
    pub earlier: &'a Files,
    pub krate: CrateId,
    /// Whether `mod name;` and `include!` are followed.
    pub follows_files: bool,
    /// The files that are being read, outermost first.
    pub open_files: Vec<PathBuf>,
}

impl Scanner<'_> {
    pub fn root(&mut self, outline: &Outline) {
        let site = Site {
            file: outline.file.clone(),
            scope: self.index.crates[self.krate].root,
            conditions: Vec::new(),
        };
        self.file(outline, &site, &Folders::beside(&outline.file.path));
    }

    fn file(&mut self, outline: &Outline, from: &Site, folders: &Folders) {
        let file = outline.file.clone();
        if self.open_files.contains(&file.path) {
            return;
        }
        self.open_files.push(file.path.clone());
        let site = Site {
            file,
            ..from.clone()
        };
        self.index.roots.push(site.clone());
        self.facts(&outline.facts, &site, site.scope, folders);
        self.open_files.pop();
    }

    /// `top` is the top level of their file.
    fn facts(&mut self, facts: &[Fact], top: &Site, scope: ScopeId, folders: &Folders) {
        for fact in facts {
            let is_public = fact.is_public;
            let site = Site {
                file: top.file.clone(),
                scope,
                conditions: [&*top.conditions, &fact.conditions].concat(),
            };
            match &fact.kind {
                FactKind::Import(path, Some(name)) => {
                    let binding = Binding::Import(path.clone());
                    self.index.bind(scope, name.clone(), is_public, binding);
                }
                FactKind::Import(path, None) => {
                    let value = path.clone();
                    let globs = &mut self.index.scopes[scope].globs;
                    globs.push(Visible { is_public, value });
                }
                FactKind::ExternCrate { name, rename } => self.extern_crate(name, rename, scope),
                FactKind::Module {
                    name,
                    attributes,
                    body,
                } => {
                    let inner = self.scope(scope, Some(name.clone()));
                    let binding = Binding::Declared(Namespace::Type, Meaning::Module(inner));
                    self.index.bind(scope, name.clone(), is_public, binding);
                    match body {
                        Some(body) => {
                            self.facts(body, top, inner, &folders.inside(name, attributes));
                        }
                        None => self.module_files(name, attributes, site, inner, folders),
                    }
                }
                FactKind::Definition { name, start, kind } => {
                    let definition = Definition {
                        site,
                        name: name.clone(),
                        start: *start,
                        kind: kind.clone(),
                    };
                    self.index.define(definition, is_public);
                }
                FactKind::OtherType(name) => {
                    let binding = Binding::Declared(Namespace::Type, Meaning::Other);
                    self.index.bind(scope, name.clone(), is_public, binding);
                }
                FactKind::Block(body) => {
                    let inner = self.scope(scope, None);
                    self.facts(body, top, inner, folders);
                }
                FactKind::Include(path) => {
                    let path = site.file.path.with_file_name(path);
                    if self.follows_files && path.exists() {
                        self.follow(&path, &site, &Folders::beside(&path));
                    }
                }
                FactKind::Macro(call) => self.candidates.push((site, call.clone())),
                FactKind::Template(call) => {
                    let template = Invocation::new(site, call, Rc::default());
                    self.index.templates.push(template);
                }
            }
        }
    }

    fn scope(&mut self, parent: ScopeId, name: Option<String>) -> ScopeId {
        self.index.add_scope(Scope {
            krate: self.krate,
            parent: Some(parent),
            name,
            ..Scope::default()
        })
    }

    fn extern_crate(&mut self, name: &str, rename: &str, scope: ScopeId) {
        let krate = &mut self.index.crates[self.krate];
        let own = (name == "self").then_some(Extern::Read(self.krate));
        if let Some(target) = own.or(krate.externs.get(name).copied()) {
            krate.externs.insert(rename.to_owned(), target);
        }
        let binding = Binding::Import(vec![String::new(), rename.to_owned()]);
        self.index.bind(scope, rename.to_owned(), true, binding);
    }

    /// Follows the `mod name;` at `site`, whose own scope is `inner`.
    fn module_files(
        &mut self,
        name: &str,
        attributes: &Attributes,
        mut site: Site,
        inner: ScopeId,
        folders: &Folders,
    ) {
        // rustc does not look for the file of a module that its `cfg` leaves out.
        let is_certain = site.conditions.is_empty() && self.index.scopes[site.scope].name.is_some();
        let mut files = folders.files_of(name, attributes);
        let must_exist = is_certain && files.len() == 1;
        files.retain(|(path, _)| self.follows_files && (must_exist || path.exists()));
        site.scope = inner;
        for (path, folders) in files {
            self.follow(&path, &site, &folders);
        }
    }

    fn follow(&mut self, path: &Path, from: &Site, folders: &Folders) {
        if let Some(outline) = self.index.read(path, self.krate, self.earlier) {
            self.file(&outline, from, folders);
        }
    }
}
