//! The few pieces of Rust that a scan reads: paths, attributes and `use` trees.

use super::model::Path;
use proc_macro2::{Delimiter, TokenStream};
use statescript_syntax::names::plain;
use statescript_syntax::syntax::Cursor;

/// Takes `a::b::c`, and stops before anything else, such as `::*` or `::<`.
pub fn path(input: &mut Cursor) -> Path {
    let mut path = Path::new();
    if input.is_punct(0, "::") && input.ident(2).is_some() {
        input.skip(2);
        path.push(String::new());
    }
    while let Some(segment) = input.eat_ident() {
        path.push(plain(&segment));
        if !(input.ident(2).is_some() && input.eat_punct("::")) {
            break;
        }
    }
    path
}

/// The pieces between commas.
pub fn list(tokens: TokenStream) -> Vec<TokenStream> {
    let mut input = Cursor::over(tokens);
    let mut pieces = Vec::new();
    while !input.is_empty() {
        pieces.push(until(&mut input, ","));
    }
    pieces
}

/// Takes all up to and with `end`, and gives what stood before it.
pub fn until(input: &mut Cursor, end: &str) -> TokenStream {
    let start = input.position();
    while !input.is_empty() && !input.is_punct(0, end) {
        input.skip(1);
    }
    let tokens = input.stream_since(start);
    input.eat_punct(end);
    tokens
}

pub fn string(tokens: TokenStream) -> Option<String> {
    Some(syn::parse2::<syn::LitStr>(tokens).ok()?.value())
}

#[derive(Default)]
pub struct Attributes {
    /// The position of the first.
    pub start: usize,
    pub conditions: Vec<TokenStream>,
    pub derives: Vec<Path>,
    /// The value of each `#[path]`.
    pub paths: Vec<String>,
    /// Whether a `#[path]` holds under every `cfg`.
    pub is_moved: bool,
}

impl Attributes {
    pub fn add(&mut self, attribute: TokenStream, is_certain: bool) {
        let mut input = Cursor::over(attribute);
        let name = input.word(0);
        input.skip(1);
        let arguments = input.eat_group(Delimiter::Parenthesis);
        let arguments = arguments.map(|group| group.stream()).unwrap_or_default();
        match &*name {
            "cfg" if is_certain => self.conditions.push(arguments),
            "derive" if is_certain => {
                let derives = list(arguments).into_iter().map(Cursor::over);
                self.derives
                    .extend(derives.map(|mut derive| path(&mut derive)));
            }
            "path" if input.eat_punct("=") => {
                self.paths.extend(string(input.rest()));
                self.is_moved |= is_certain;
            }
            "cfg_attr" => (list(arguments).into_iter().skip(1)).for_each(|it| self.add(it, false)),
            _ => {}
        }
    }
}

/// What a `use` tree brings in: each path with its name, or with none if it is a glob.
pub fn imports(tree: TokenStream, prefix: &[String], found: &mut Vec<(Path, Option<String>)>) {
    let mut input = Cursor::over(tree);
    let mut full = [prefix, &path(&mut input)].concat();
    input.eat_punct("::");
    if input.eat_punct("*") {
        found.push((full, None));
    } else if let Some(group) = input.eat_group(Delimiter::Brace) {
        for tree in list(group.stream()) {
            imports(tree, &full, found);
        }
    } else {
        full.pop_if(|last| last == "self" && !prefix.is_empty());
        let rename = input.eat_word("as").and_then(|_| input.eat_ident());
        let name = rename.map(|name| plain(&name)).or(full.last().cloned());
        found.extend(name.map(|name| (full, Some(name))));
    }
}
