//! Whole items.

use super::cursor::Cursor;
use super::parser::Parser;
use crate::diagnostic::Diagnostics;
use crate::tree::{Item, Kind};
use proc_macro2::{Delimiter, TokenStream};

pub struct Parsed {
    /// There is none if not even its name can be read.
    pub item: Option<Item>,
    /// The mistakes of grammar. Those of meaning are found by [`crate::pipeline`].
    pub errors: Diagnostics,
}

/// Reads all that is inside one `graph! { .. }`.
pub fn parse(input: TokenStream) -> Vec<Parsed> {
    let mut input = Cursor::over(input);
    std::iter::from_fn(|| (!input.is_empty()).then(|| item(&mut input))).collect()
}

/// Reads one item, and consumes at least one token.
pub fn item(input: &mut Cursor) -> Parsed {
    let mut errors = Diagnostics::default();
    let mut parser = Parser {
        errors: &mut errors,
        kind: Kind::Machine,
        depth: 0,
    };
    let start = input.position();
    let attributes = parser.attributes(input);
    let header = parser.header(input);
    let header = parser.errors.keep(header);
    while !input.is_empty() && !input.is_block(0) {
        input.skip(1);
    }
    let braces = input.eat_group(Delimiter::Brace);
    let (extent, rust) = (input.extent_since(start), input.take_rust());
    input.eat_punct(";");
    let item = header.map(|(kind, header, has_whole_header)| {
        parser.kind = kind;
        let contents = braces.map(|braces| parser.contents(braces));
        Item {
            extent,
            attributes,
            kind,
            header,
            has_whole_header,
            rust,
            contents,
        }
    });
    Parsed { item, errors }
}
