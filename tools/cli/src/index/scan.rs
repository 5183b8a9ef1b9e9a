//! Walks a crate's tokens from its root file, through every module under every `#[cfg]`.

use super::definition::definition;
use super::files::Folders;
use super::model::{
    Binding, CrateId, Definition, Extern, Index, Invocation, Meaning, Namespace, Scope, ScopeId,
    Site, Visible,
};
use super::tokens::{self, Attributes};
use crate::source::SourceFile;
use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use statescript_syntax::names::{is_keyword, plain};
use statescript_syntax::syntax::Cursor;
use std::path::{Path, PathBuf};
use std::rc::Rc;

/// Macros whose arguments are text for a program yet to be made.
const QUOTING: [&str; 5] = [
    "quote",
    "quote_spanned",
    "parse_quote",
    "stringify",
    "macro_rules",
];

pub struct Scanner<'a> {
    pub index: &'a mut Index,
    /// Every use of a macro that could be `graph!` under another name.
    pub candidates: &'a mut Vec<Invocation>,
    pub krate: CrateId,
    /// Whether `mod name;` and `include!` are followed.
    pub follows_files: bool,
    /// The files that are being read, outermost first.
    pub open_files: Vec<PathBuf>,
}

#[derive(Clone)]
struct Place {
    site: Site,
    folders: Folders,
}

impl Scanner<'_> {
    pub fn root(&mut self, file: Rc<SourceFile>) {
        let (scope, conditions) = (self.index.crates[self.krate].root, Vec::new());
        let folders = Folders::beside(&file.path);
        self.file(
            Site {
                file,
                scope,
                conditions,
            },
            folders,
        );
    }

    fn file(&mut self, site: Site, folders: Folders) {
        let file = site.file.clone();
        if self.open_files.contains(&file.path) {
            return;
        }
        self.open_files.push(file.path.clone());
        self.index.roots.push(site.clone());
        self.contents(file.tokens.clone(), Place { site, folders });
        self.open_files.pop();
    }

    fn contents(&mut self, tokens: TokenStream, mut place: Place) {
        let mut input = Cursor::over(tokens);
        while !input.is_empty() {
            let mut attributes = Attributes {
                start: input.position(),
                ..Attributes::default()
            };
            while input.eat_punct("#") {
                let is_inner = input.eat_punct("!");
                if let Some(brackets) = input.eat_group(Delimiter::Bracket) {
                    attributes.add(brackets.stream(), true);
                }
                if is_inner {
                    place.site.conditions.append(&mut attributes.conditions);
                    attributes.start = input.position();
                }
            }
            let outer = place.site.conditions.len();
            place.site.conditions.append(&mut attributes.conditions);
            self.statement(&mut input, &attributes, &place);
            place.site.conditions.truncate(outer);
        }
    }

    /// Reads up to the end of what `attributes` are on.
    fn statement(&mut self, input: &mut Cursor, attributes: &Attributes, place: &Place) {
        let is_public = input.eat_word("pub").is_some();
        if is_public {
            input.eat_group(Delimiter::Parenthesis);
        }
        let site = &place.site;
        let name = input.ident(1).map(plain);
        match (&*input.word(0), name) {
            ("use", _) => return self.imports(input, site.scope, is_public),
            ("extern", Some(word)) if word == "crate" => {
                return self.extern_crate(input, site.scope);
            }
            ("mod", Some(name)) => return self.module(input, name, attributes, place, is_public),
            (keyword @ ("struct" | "enum" | "union" | "type" | "const"), Some(name)) => {
                let (position, start) = (input.position(), input.span().byte_range().start);
                let kind = definition(input, keyword, attributes);
                input.rewind(position);
                let site = site.clone();
                match kind {
                    Some(kind) => self.index.define(
                        Definition {
                            site,
                            name,
                            start,
                            kind,
                        },
                        is_public,
                    ),
                    None if keyword == "const" => {}
                    None => {
                        let binding = Binding::Declared(Namespace::Type, Meaning::Other);
                        self.index.bind(site.scope, name, is_public, binding);
                    }
                }
            }
            _ => {}
        }
        while !input.is_empty() && !input.eat_punct(";") && !self.expression(input, place) {}
    }

    /// Takes at least one token, looks for macros in it, and says whether it ended with braces.
    fn expression(&mut self, input: &mut Cursor, place: &Place) -> bool {
        let start = input.span();
        let path = tokens::path(input);
        let Some(name) = path.last() else {
            let Some(TokenTree::Group(group)) = input.advance() else {
                return false;
            };
            self.group(&group, place);
            return group.delimiter() == Delimiter::Brace;
        };
        if is_keyword(name) || !input.eat_punct("!") {
            return false;
        }
        if name == "macro_rules" {
            input.eat_ident();
        }
        let Some(TokenTree::Group(body)) = input.peek(0).cloned() else {
            return false;
        };
        input.skip(1);
        if QUOTING.contains(&&**name) {
            self.templates(&body, &place.site);
        } else if name == "include" {
            self.include(&body, &place.site);
        } else if name != "graph" {
            self.group(&body, place);
        }
        let is_braced = body.delimiter() == Delimiter::Brace;
        let (site, start) = (place.site.clone(), start.byte_range().start);
        self.candidates.push(Invocation {
            site,
            path,
            start,
            body,
            items: Vec::new(),
        });
        is_braced
    }

    fn group(&mut self, group: &Group, place: &Place) {
        let mut inside = place.clone();
        if group.delimiter() == Delimiter::Brace {
            inside.site.scope = self.scope(place.site.scope, None);
        }
        self.contents(group.stream(), inside);
    }

    fn templates(&mut self, group: &Group, site: &Site) {
        let mut input = Cursor::inside(group);
        while let Some(token) = input.advance() {
            match (token, input.peek(1)) {
                (TokenTree::Ident(name), Some(TokenTree::Group(body)))
                    if name == "graph" && input.is_punct(0, "!") =>
                {
                    self.index.templates.push(Invocation {
                        site: site.clone(),
                        path: vec![name.to_string()],
                        start: name.span().byte_range().start,
                        body: body.clone(),
                        items: Vec::new(),
                    });
                }
                (TokenTree::Group(inner), _) => self.templates(&inner, site),
                _ => {}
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

    fn imports(&mut self, input: &mut Cursor, scope: ScopeId, is_public: bool) {
        input.skip(1);
        let mut found = Vec::new();
        tokens::imports(tokens::until(input, ";"), &[], &mut found);
        for (value, name) in found {
            match name {
                Some(name) => self
                    .index
                    .bind(scope, name, is_public, Binding::Import(value)),
                None => self.index.scopes[scope]
                    .globs
                    .push(Visible { is_public, value }),
            }
        }
    }

    fn extern_crate(&mut self, input: &mut Cursor, scope: ScopeId) {
        let name = input.word(2);
        let rename = input.ident(4).map_or_else(|| name.clone(), plain);
        tokens::until(input, ";");
        let krate = &mut self.index.crates[self.krate];
        let own = (name == "self").then_some(Extern::Read(self.krate));
        if let Some(target) = own.or(krate.externs.get(&name).copied()) {
            krate.externs.insert(rename.clone(), target);
        }
        let path = vec![String::new(), rename.clone()];
        self.index.bind(scope, rename, true, Binding::Import(path));
    }

    fn module(
        &mut self,
        input: &mut Cursor,
        name: String,
        attributes: &Attributes,
        place: &Place,
        is_public: bool,
    ) {
        input.skip(2);
        let mut site = place.site.clone();
        site.scope = self.scope(site.scope, Some(name.clone()));
        let binding = Binding::Declared(Namespace::Type, Meaning::Module(site.scope));
        self.index
            .bind(place.site.scope, name.clone(), is_public, binding);
        if let Some(body) = input.eat_group(Delimiter::Brace) {
            let folders = place.folders.inside(&name, attributes);
            return self.contents(body.stream(), Place { site, folders });
        }
        // rustc does not look for the file of a module that its `cfg` leaves out.
        let is_certain =
            site.conditions.is_empty() && self.index.scopes[place.site.scope].name.is_some();
        let mut files = place.folders.files_of(&name, attributes);
        let must_exist = is_certain && files.len() == 1;
        files.retain(|(path, _)| self.follows_files && (must_exist || path.exists()));
        for (path, folders) in files {
            self.follow(&path, &site, folders);
        }
    }

    fn include(&mut self, arguments: &Group, site: &Site) {
        let path =
            tokens::string(arguments.stream()).map(|path| site.file.path.with_file_name(path));
        if let Some(path) = path.filter(|path| self.follows_files && path.exists()) {
            self.follow(&path, site, Folders::beside(&path));
        }
    }

    fn follow(&mut self, path: &Path, from: &Site, folders: Folders) {
        if let Some(file) = self.index.read(path, self.krate) {
            self.file(
                Site {
                    file,
                    ..from.clone()
                },
                folders,
            );
        }
    }
}
