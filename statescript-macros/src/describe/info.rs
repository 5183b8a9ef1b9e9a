//! The value of `Name::INFO`.

use crate::code::Tokens;
use crate::ir::{Item, NodeId};
use proc_macro2::{Literal, Span};
use statescript_syntax::describe::{Description, describe};
use statescript_syntax::text;

/// A constant expression of type `&'static Info`.
///
/// `type_info` gives the `TypeInfo` of a node that has a type, or a type of exits.
pub fn info(item: &Item, runtime: &Tokens, type_info: &dyn Fn(NodeId) -> Tokens) -> Tokens {
    let Description {
        table,
        statement_count,
        types,
        bans,
    } = describe(item, &locate);
    let (text, rows) = (table.text_expression(), Literal::byte_string(&table.rows));
    let node_count = item.nodes.len();
    if types.is_empty() && bans.is_empty() {
        return code!(&#runtime::Info::__plain(#text, #rows, #node_count, #statement_count));
    }
    let types = types.iter().map(|nodes| type_info(nodes[0]));
    code! {
        &#runtime::Info::new(#text, #rows, #node_count, #statement_count, &[#(#types),*], &[#(#bans),*])
    }
}

fn locate(span: Span) -> (usize, String) {
    text::in_source(span).map_or_else(Default::default, |span| (span.line(), span.file()))
}
