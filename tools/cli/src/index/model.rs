//! What a scan keeps of the crates that it reads: scopes, the names in them, and uses of `graph!`.

use super::files::Files;
use super::outline::MacroCall;
use crate::source::{SourceFile, Unreadable};
use proc_macro2::{Group, TokenStream};
use statescript_syntax::syntax::Parsed;
use statescript_syntax::tree;
use std::cell::Cell;
use std::collections::{BTreeSet, HashMap};
use std::path::PathBuf;
use std::rc::Rc;

pub type CrateId = usize;
pub type ScopeId = usize;

#[derive(Default)]
pub struct Index {
    pub crates: Vec<Crate>,
    pub scopes: Vec<Scope>,
    pub definitions: Vec<Definition>,
    /// Each `graph!`, once for each module that includes its file.
    pub invocations: Vec<Invocation>,
    /// Each `graph!` in the body of another macro, whose text is not yet what the macro will get.
    pub templates: Vec<Invocation>,
    /// The top level of each file.
    pub roots: Vec<Site>,
    pub files: Files,
    /// Those of the selected crates.
    pub unreadable: Vec<Unreadable>,
    /// Set when a type may be in a dependency that was not read.
    pub wants_dependencies: Cell<bool>,
}

#[derive(Default)]
pub struct Crate {
    pub root: ScopeId,
    /// The crates that it can name.
    pub externs: HashMap<String, Extern>,
    /// Whether the command is about it. If not, it is read for its types alone.
    pub is_selected: bool,
    /// That of its package.
    pub folder: PathBuf,
    pub is_test: bool,
    pub features: BTreeSet<String>,
    /// The fields that name it in a JSON message.
    pub identity: serde_json::Map<String, serde_json::Value>,
}

impl Crate {
    /// What it calls statescript, if it depends on it.
    pub fn library_name(&self) -> Option<&str> {
        let names = self
            .externs
            .iter()
            .filter(|it| matches!(it.1, Extern::Statescript));
        names.map(|it| &**it.0).min()
    }
}

#[derive(Clone, Copy)]
pub enum Extern {
    Statescript,
    Read(CrateId),
    Unread,
}

/// A module, or the inside of any other braces.
#[derive(Default)]
pub struct Scope {
    pub krate: CrateId,
    pub parent: Option<ScopeId>,
    /// A module's name, or that of the crate. A block has none, and sees the names around it.
    pub name: Option<String>,
    pub bindings: HashMap<String, Vec<Visible<Binding>>>,
    pub globs: Vec<Visible<Path>>,
    /// What the globs name.
    pub glob_targets: Vec<Visible<Meaning>>,
}

#[derive(Clone, PartialEq)]
pub struct Visible<T> {
    pub is_public: bool,
    pub value: T,
}

/// A path without its generic arguments. A leading `::` is an empty segment.
pub type Path = Vec<String>;

pub enum Binding {
    Import(Path),
    Declared(Namespace, Meaning),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Namespace {
    Type,
    Value,
    Macro,
}

#[derive(Clone, PartialEq)]
pub enum Meaning {
    Module(ScopeId),
    Definition(usize),
    /// Something of statescript's, by the last segment of its path. The crate itself has none.
    Statescript(String),
    /// Something in a dependency that was not read.
    Unread,
    Other,
}

pub struct Definition {
    pub site: Site,
    pub name: String,
    /// The first byte of its name.
    pub start: usize,
    pub kind: DefinitionKind,
}

#[derive(Clone)]
pub enum DefinitionKind {
    /// A struct, enum or union, with its derives and all of its tokens.
    Derived(Vec<Path>, TokenStream),
    /// What follows the `=` of a `type`.
    Alias(TokenStream),
    /// The text in `const NAME: Tag = Tag::new("..")`.
    Tag(String),
    Item(ItemId),
}

/// Where something is written.
#[derive(Clone)]
pub struct Site {
    pub file: Rc<SourceFile>,
    pub scope: ScopeId,
    /// The predicate of each `#[cfg]` on it or around it.
    pub conditions: Vec<TokenStream>,
}

pub struct Invocation {
    pub site: Site,
    /// The first byte of its path.
    pub start: usize,
    pub body: Group,
    /// A template has none.
    pub items: Rc<[Parsed]>,
}

impl Invocation {
    pub(super) fn new(site: Site, call: &MacroCall, items: Rc<[Parsed]>) -> Self {
        Self {
            site,
            start: call.start,
            body: call.body.clone(),
            items,
        }
    }
}

/// A graph or machine, by the index of its invocation and its place there.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct ItemId {
    pub invocation: usize,
    pub position: usize,
}

impl Index {
    pub fn crate_of(&self, site: &Site) -> &Crate {
        &self.crates[self.scopes[site.scope].krate]
    }

    /// `None` if not even its name could be read.
    pub fn tree(&self, item: ItemId) -> Option<&tree::Item> {
        self.invocations[item.invocation].items[item.position]
            .item
            .as_ref()
    }

    /// Those of the selected crates in the order of files and lines, each once.
    pub fn selected<T>(
        &self,
        all: impl Iterator<Item = T>,
        place: impl Fn(&T) -> (&Site, usize),
    ) -> Vec<T> {
        let mut selected: Vec<_> = all
            .filter(|it| self.crate_of(place(it).0).is_selected)
            .collect();
        let key = |it: &T| (place(it).0.file.path.clone(), place(it).1);
        selected.sort_by_cached_key(key);
        selected.dedup_by_key(|it| key(it));
        selected
    }

    /// The word that declares an item.
    pub fn keyword(&self, item: ItemId) -> &'static str {
        match self.tree(item).map(|item| item.kind) {
            Some(tree::Kind::Graph) => "graph",
            _ => "machine",
        }
    }

    pub fn all_items(&self) -> impl Iterator<Item = (&Definition, ItemId)> {
        self.definitions
            .iter()
            .filter_map(|definition| match definition.kind {
                DefinitionKind::Item(item) => Some((definition, item)),
                _ => None,
            })
    }

    /// The graphs and machines of the selected crates.
    pub fn items(&self) -> Vec<(&Definition, ItemId)> {
        self.selected(self.all_items(), |(definition, _)| {
            (&definition.site, definition.start)
        })
    }

    /// The templates of the selected crates.
    pub fn skipped(&self) -> Vec<&Invocation> {
        self.selected(self.templates.iter(), |it| (&it.site, it.start))
    }

    pub fn add_scope(&mut self, scope: Scope) -> ScopeId {
        self.scopes.push(scope);
        self.scopes.len() - 1
    }

    pub fn bind(&mut self, scope: ScopeId, name: String, is_public: bool, value: Binding) {
        let bindings = self.scopes[scope].bindings.entry(name).or_default();
        bindings.push(Visible { is_public, value });
    }

    pub fn define(&mut self, definition: Definition, is_public: bool) {
        let namespace = match definition.kind {
            DefinitionKind::Tag(_) => Namespace::Value,
            _ => Namespace::Type,
        };
        let binding = Binding::Declared(namespace, Meaning::Definition(self.definitions.len()));
        self.bind(
            definition.site.scope,
            definition.name.clone(),
            is_public,
            binding,
        );
        self.definitions.push(definition);
    }

    /// The scope and those around it, innermost first.
    pub fn outwards(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(scope), |&scope| self.scopes[scope].parent)
    }

    /// Such as `my_game::enemies::Guard`.
    pub fn full_name(&self, definition: &Definition) -> String {
        let scopes = self.outwards(definition.site.scope);
        let modules = scopes.filter_map(|scope| self.scopes[scope].name.as_ref());
        modules.fold(definition.name.clone(), |path, module| {
            format!("{module}::{path}")
        })
    }
}
