//! What one file declares, under every `#[cfg]`. It depends on the file's text alone.

use super::definition::definition;
use super::model::{DefinitionKind, Path};
use super::tokens::{self, Attributes};
use crate::source::SourceFile;
use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use statescript_syntax::names::{is_keyword, plain};
use statescript_syntax::syntax::{self, Cursor, Parsed};
use std::cell::OnceCell;
use std::rc::Rc;

/// Macros whose arguments are text for a program yet to be made.
const QUOTING: [&str; 5] = [
    "quote",
    "quote_spanned",
    "parse_quote",
    "stringify",
    "macro_rules",
];

pub struct Outline {
    pub file: Rc<SourceFile>,
    pub facts: Vec<Fact>,
}

pub struct Fact {
    /// The predicate of each `#[cfg]` on it or around it in this file.
    pub conditions: Vec<TokenStream>,
    pub is_public: bool,
    pub kind: FactKind,
}

pub enum FactKind {
    /// A path, and its name unless it is a glob.
    Import(Path, Option<String>),
    ExternCrate {
        name: String,
        rename: String,
    },
    Module {
        name: String,
        attributes: Attributes,
        /// `None` if it is in a file of its own.
        body: Option<Vec<Fact>>,
    },
    Definition {
        name: String,
        start: usize,
        kind: DefinitionKind,
    },
    /// A type that says nothing about states, but hides another of its name.
    OtherType(String),
    Block(Vec<Fact>),
    Include(String),
    /// Any macro could be `graph!` under another name.
    Macro(Rc<MacroCall>),
    /// A `graph!` in the body of another macro.
    Template(MacroCall),
}

pub struct MacroCall {
    pub path: Path,
    /// The first byte of its path.
    pub start: usize,
    pub body: Group,
    items: OnceCell<Rc<[Parsed]>>,
}

impl MacroCall {
    fn new(path: Path, start: usize, body: Group) -> Self {
        Self {
            path,
            start,
            body,
            items: OnceCell::new(),
        }
    }

    /// Its body, read as that of a `graph!`.
    pub fn items(&self) -> Rc<[Parsed]> {
        let parse = || syntax::parse(self.body.stream()).into();
        self.items.get_or_init(parse).clone()
    }
}

impl Outline {
    pub fn new(file: SourceFile) -> Self {
        Self {
            facts: Reader::default().apart(file.tokens.clone()),
            file: Rc::new(file),
        }
    }
}

#[derive(Default)]
struct Reader {
    conditions: Vec<TokenStream>,
    facts: Vec<Fact>,
}

impl Reader {
    fn add(&mut self, is_public: bool, kind: FactKind) {
        self.facts.push(Fact {
            conditions: self.conditions.clone(),
            is_public,
            kind,
        });
    }

    /// The facts of tokens that have a scope of their own.
    fn apart(&self, tokens: TokenStream) -> Vec<Fact> {
        let mut inner = Self {
            conditions: self.conditions.clone(),
            facts: Vec::new(),
        };
        inner.contents(tokens);
        inner.facts
    }

    fn contents(&mut self, tokens: TokenStream) {
        let (mut input, around) = (Cursor::over(tokens), self.conditions.len());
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
                    self.conditions.append(&mut attributes.conditions);
                    attributes.start = input.position();
                }
            }
            let outer = self.conditions.len();
            self.conditions.append(&mut attributes.conditions);
            self.statement(&mut input, attributes);
            self.conditions.truncate(outer);
        }
        self.conditions.truncate(around);
    }

    /// Reads up to the end of what `attributes` are on.
    fn statement(&mut self, input: &mut Cursor, attributes: Attributes) {
        let is_public = input.eat_word("pub").is_some();
        if is_public {
            input.eat_group(Delimiter::Parenthesis);
        }
        let name = input.ident(1).map(plain);
        match (&*input.word(0), name) {
            ("use", _) => return self.imports(input, is_public),
            ("extern", Some(word)) if word == "crate" => {
                let name = input.word(2);
                let rename = input.ident(4).map_or_else(|| name.clone(), plain);
                tokens::until(input, ";");
                return self.add(true, FactKind::ExternCrate { name, rename });
            }
            ("mod", Some(name)) => {
                input.skip(2);
                let body = input.eat_group(Delimiter::Brace);
                let module = FactKind::Module {
                    name,
                    attributes,
                    body: body.map(|body| self.apart(body.stream())),
                };
                return self.add(is_public, module);
            }
            (keyword @ ("struct" | "enum" | "union" | "type" | "const"), Some(name)) => {
                let (position, start) = (input.position(), input.span().byte_range().start);
                let kind = definition(input, keyword, &attributes);
                input.rewind(position);
                match kind {
                    Some(kind) => self.add(is_public, FactKind::Definition { name, start, kind }),
                    None if keyword == "const" => {}
                    None => self.add(is_public, FactKind::OtherType(name)),
                }
            }
            _ => {}
        }
        while !input.is_empty() && !input.eat_punct(";") && !self.expression(input) {}
    }

    fn imports(&mut self, input: &mut Cursor, is_public: bool) {
        input.skip(1);
        let mut found = Vec::new();
        tokens::imports(tokens::until(input, ";"), &[], &mut found);
        for (path, name) in found {
            self.add(is_public, FactKind::Import(path, name));
        }
    }

    /// Takes at least one token, looks for macros in it, and says whether it ended with braces.
    fn expression(&mut self, input: &mut Cursor) -> bool {
        let start = input.span();
        let path = tokens::path(input);
        let Some(name) = path.last() else {
            let Some(TokenTree::Group(group)) = input.advance() else {
                return false;
            };
            self.group(&group);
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
            self.templates(&body);
        } else if name == "include" {
            if let Some(path) = tokens::string(body.stream()) {
                self.add(false, FactKind::Include(path));
            }
        } else if name != "graph" {
            self.group(&body);
        }
        let is_braced = body.delimiter() == Delimiter::Brace;
        let call = MacroCall::new(path, start.byte_range().start, body);
        self.add(false, FactKind::Macro(Rc::new(call)));
        is_braced
    }

    fn group(&mut self, group: &Group) {
        if group.delimiter() != Delimiter::Brace {
            return self.contents(group.stream());
        }
        let facts = self.apart(group.stream());
        if !facts.is_empty() {
            self.add(false, FactKind::Block(facts));
        }
    }

    fn templates(&mut self, group: &Group) {
        let mut input = Cursor::inside(group);
        while let Some(token) = input.advance() {
            match (token, input.peek(1)) {
                (TokenTree::Ident(name), Some(TokenTree::Group(body)))
                    if name == "graph" && input.is_punct(0, "!") =>
                {
                    let start = name.span().byte_range().start;
                    let call = MacroCall::new(vec![name.to_string()], start, body.clone());
                    self.add(false, FactKind::Template(call));
                }
                (TokenTree::Group(inner), _) => self.templates(&inner),
                _ => {}
            }
        }
    }
}
