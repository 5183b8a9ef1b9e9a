//! The rustdoc of a generated type: its author's docs, a diagram and a table of its nodes.

use super::sketch::sketch;
use super::text;
use crate::code::{Splice, Tokens};
use crate::ir::{Item, Node};
use proc_macro2::Span;
use statescript_syntax::describe::docs::{self, Fragment};
use syn::{Attribute, LitStr};

/// Docs without their margin. rustdoc would leave it, since the diagram after them has none.
pub fn written_docs(attributes: &[Attribute]) -> Tokens {
    let fragments = docs::fragments(attributes).into_iter();
    let attributes = fragments.map(|fragment| match fragment {
        Fragment::Text(text, span) => {
            let text = LitStr::new(&text, span);
            code_at!(span=> #[doc = #text])
        }
        Fragment::Computed(call) => code_at!(Span::call_site()=> #[doc = #call]),
        Fragment::Setting(attribute) => attribute.tokens(),
    });
    attributes.collect()
}

/// Markdown to follow the item's own docs.
pub fn rustdoc(item: &Item) -> String {
    let mut out = format!("\n# Diagram\n\n```mermaid\n{}\n```\n", sketch(item));
    out += "\n# Nodes\n\n| name | kind | definition | tag | bans | about |\n";
    out += "|---|---|---|---|---|---|\n";
    for node in &item.nodes {
        out += &table_row(item, node);
    }
    out
}

/// Such as "state", "pool of `8`" or "parallel block in `alive`".
fn kind_cell(item: &Item, node: &Node) -> String {
    let kind = match &node.pool {
        Some(size) => format!("pool of {}", code_cell(&text::code(size))),
        None if node.is_parallel => "parallel block".to_owned(),
        None if node.is_block() => "block".to_owned(),
        None => text::keyword(node).to_owned(),
    };
    match node.parent {
        Some(block) => format!("{kind} in `{}`", text::name(&item.nodes[block].name)),
        None => kind,
    }
}

fn table_row(item: &Item, node: &Node) -> String {
    let bans: Vec<_> = node.bans.iter().map(text::code).collect();
    let docs = docs::text(&node.docs);
    let summary: Vec<_> = docs.lines().take_while(|line| !line.is_empty()).collect();
    format!(
        "| `{}` | {} | {} | {} | {} | {} |\n",
        text::name(&node.name),
        kind_cell(item, node),
        code_cell(&text::definition(node)),
        code_cell(&node.tag.as_ref().map(LitStr::value).unwrap_or_default()),
        code_cell(&bans.join(", ")),
        summary.join(" ").replace('|', "\\|"),
    )
}

fn code_cell(code: &str) -> String {
    if code.is_empty() {
        return String::new();
    }
    let longest_run = code.split(|c| c != '`').map(str::len).max();
    let fence = "`".repeat(longest_run.unwrap_or_default() + 1);
    let one_line = code.replace(['\n', '\r'], " ").replace('|', "\\|");
    format!("{fence} {one_line} {fence}")
}
