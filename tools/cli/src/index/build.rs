//! Fills an index: first all that is written, and then which macros are `graph!`.

use super::files::Files;
use super::model::{
    Crate, CrateId, Definition, DefinitionKind, Extern, Index, Invocation, ItemId, Scope, Site,
};
use super::outline::{MacroCall, Outline};
use super::scan::Scanner;
use crate::source::SourceFile;
use proc_macro2::Delimiter;
use statescript_syntax::names::plain;
use statescript_syntax::syntax::Cursor;
use std::path::Path;
use std::rc::Rc;

pub struct Builder<'a> {
    index: Index,
    candidates: Vec<(Site, Rc<MacroCall>)>,
    earlier: &'a Files,
}

impl Index {
    /// One file alone, as if it were a crate with no other modules.
    pub fn of_file(file: SourceFile) -> Self {
        let krate = Crate {
            externs: [("statescript".to_owned(), Extern::Statescript)].into(),
            is_selected: true,
            ..Crate::default()
        };
        let earlier = Files::new();
        let mut builder = Builder::new(&earlier);
        builder
            .scanner(krate, "crate".to_owned(), false)
            .root(&Outline::new(file));
        builder.finish()
    }
}

impl<'a> Builder<'a> {
    /// Those of the `earlier` files that are unchanged are not lexed again.
    pub fn new(earlier: &'a Files) -> Self {
        Self {
            index: Index::default(),
            candidates: Vec::new(),
            earlier,
        }
    }

    pub fn add_crate(&mut self, krate: Crate, name: String, root: &Path) -> CrateId {
        let mut scanner = self.scanner(krate, name, true);
        if let Some(outline) = scanner.index.read(root, scanner.krate, scanner.earlier) {
            scanner.root(&outline);
        }
        scanner.krate
    }

    fn scanner(&mut self, krate: Crate, name: String, follows_files: bool) -> Scanner<'_> {
        let id = self.index.crates.len();
        let root = self.index.add_scope(Scope {
            krate: id,
            name: Some(name),
            ..Scope::default()
        });
        self.index.crates.push(Crate { root, ..krate });
        Scanner {
            index: &mut self.index,
            candidates: &mut self.candidates,
            earlier: self.earlier,
            krate: id,
            follows_files,
            open_files: Vec::new(),
        }
    }

    pub fn finish(self) -> Index {
        let Self {
            mut index,
            candidates,
            ..
        } = self;
        index.resolve_globs();
        for (site, call) in candidates {
            if index.is_our_macro(site.scope, &call.path, "graph") || looks_like_ours(&call) {
                let invocation = Invocation::new(site, &call, call.items());
                define_items(&mut index, &invocation);
                index.invocations.push(invocation);
            }
        }
        index
    }
}

/// For a `graph!` that comes through a crate that was not read. Other crates have such macros too.
fn looks_like_ours(call: &MacroCall) -> bool {
    if call.path.last().is_none_or(|name| name != "graph") {
        return false;
    }
    let mut input = Cursor::inside(&call.body);
    while input.eat_punct("#") {
        input.skip(1);
    }
    if input.eat_word("pub").is_some() {
        input.eat_group(Delimiter::Parenthesis);
    }
    matches!(&*input.word(0), "graph" | "machine")
        && input.ident(1).is_some()
        && (input.is_punct(2, "<") || input.group(2, Delimiter::Parenthesis).is_some())
}

fn define_items(index: &mut Index, invocation: &Invocation) {
    for (position, parsed) in invocation.items.iter().enumerate() {
        let Some(item) = &parsed.item else { continue };
        let id = ItemId {
            invocation: index.invocations.len(),
            position,
        };
        let definition = Definition {
            site: invocation.site.clone(),
            name: plain(&item.header.name),
            start: item.header.name.span().byte_range().start,
            kind: DefinitionKind::Item(id),
        };
        index.define(
            definition,
            !matches!(item.header.vis, syn::Visibility::Inherited),
        );
    }
}
