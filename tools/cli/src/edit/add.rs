//! Adds statements that come as the language's own text, and gives such text for a selection.

use super::blocks::mend_start;
use super::draft::Draft;
use super::parts::{At, Part};
use super::placing::{self, Kin, begins_line, end_of_line, with_remark};
use super::rename::{free_name, rename};
use super::snippet::{lifted, trimmed};
use crate::format::Indent;
use anyhow::{Context, Result, ensure};
use proc_macro2::TokenTree;
use statescript_syntax::names::plain;
use std::path::Path;

/// Gives the names of the new nodes.
pub fn add(
    draft: &mut Draft,
    text: &str,
    into: Option<At>,
    name: Option<&str>,
) -> Result<Vec<String>> {
    let kind = if draft.is_machine() {
        "machine"
    } else {
        "graph"
    };
    let wrapped = format!("{{ {kind} Pasted(_: &mut ()) {{\n{text}\n}} }}");
    let mut pasted = Draft::new(Path::new(""), wrapped, 0, 0, &Indent::default())
        .context("that text does not parse")?;
    let braces = pasted.contents().braces.span().byte_range();
    ensure!(
        pasted.text(braces.clone()).len() == text.len() + 4,
        "that text is not a list of statements"
    );
    ensure!(!pasted.parts().is_empty(), "that text has no statement");

    let names = |draft: &Draft| Vec::from_iter(draft.parts().into_iter().filter_map(Part::name));
    for (position, old) in names(&pasted).into_iter().enumerate() {
        let new = match name.filter(|_| position == 0) {
            Some(name) => free_name(draft, name)?,
            None if free_name(draft, &old).is_ok() => continue,
            None => numbered(&old, |it| {
                free_name(draft, it).is_ok() && pasted.node(it).is_none()
            }),
        };
        if let Some(node) = pasted.node(&old).map(Part::at) {
            rename(&mut pasted, node, &new)?;
        }
    }
    let (into, mut done) = (into.map(|at| draft.mark(at)), braces.start + 1);
    for part in pasted.children(None) {
        // Each statement takes along the comments above it and beside it.
        let end = with_remark(&pasted.file, part.bytes()).end;
        let text = lifted(&pasted.file, trimmed(&pasted.file.text, done..end));
        placing::insert(
            draft,
            into.and_then(|it| draft.follow(it)),
            &text,
            Kin::of(part),
        )?;
        done = end;
    }
    if let Some(block) = into.and_then(|it| draft.follow(it)) {
        mend_start(draft, block)?;
    }
    Ok(names(&pasted))
}

/// `wait_2` for `wait`, and `wait_3` for that.
fn numbered(name: &str, is_free: impl Fn(&str) -> bool) -> String {
    let stem = name
        .rsplit_once('_')
        .filter(|it| it.1.parse::<u32>().is_ok())
        .map_or(name, |it| it.0);
    let mut names = (2..u32::MAX).map(|number| format!("{stem}_{number}"));
    names.find(|it| is_free(it)).unwrap_or_default()
}

/// Adds `use path;` after the last `use` before the `graph!`, or else just before it.
pub fn import(draft: &mut Draft, path: &str) -> Result<()> {
    syn::parse_str::<syn::Path>(path)
        .ok()
        .with_context(|| format!("`{path}` is not a path"))?;
    let (file, tokens) = (&draft.file, &draft.before_body);
    let is = |token: &TokenTree, text: &str| draft.text(token.span().byte_range()) == text;
    let last_use = tokens.iter().rposition(|it| is(it, "use"));
    let semicolon = last_use.and_then(|first| tokens[first..].iter().find(|it| is(it, ";")));
    let after = semicolon.and_then(|it| end_of_line(file, it.span().byte_range().end));
    let splice = if let Some((end, first)) = after.zip(last_use) {
        let indent = file.indent_at(tokens[first].span().byte_range().start);
        (
            end..end,
            format!("{}{indent}use {path};", file.newline_at(end)),
        )
    } else {
        // The macro's path and attributes go back to the end of the item before, or of an inner attribute.
        let ends_item = |(index, token): &(usize, &TokenTree)| {
            let text = draft.text(token.span().byte_range());
            let is_inner = text.starts_with("//!")
                || text.starts_with("/*!")
                || (text.starts_with('[') && *index > 0 && is(&tokens[index - 1], "!"));
            text == ";" || text.starts_with('{') || is_inner
        };
        let first = tokens
            .iter()
            .enumerate()
            .rfind(ends_item)
            .map_or(0, |it| it.0 + 1);
        let at = tokens
            .get(first)
            .context("the `graph!` has no name")?
            .span()
            .byte_range()
            .start;
        let gap = match begins_line(file, at) {
            true => file.newline_at(at).repeat(2) + file.indent_at(at),
            false => " ".to_owned(),
        };
        (at..at, format!("use {path};{gap}"))
    };
    draft.splice(vec![splice])
}

/// The statements, and the connections among the nodes in them, in written order.
pub fn copy(draft: &Draft, statements: &[At]) -> Result<String> {
    let chosen = statements
        .iter()
        .map(|&at| draft.part(at))
        .collect::<Result<Vec<_>>>()?;
    let is_chosen = |it: Part| chosen.iter().any(|part| part.bytes().contains(&it.at()));
    let is_among = |it: Part| {
        let mut nodes = it
            .endpoints()
            .into_iter()
            .filter(|it| it.name != "halt")
            .map(|it| draft.node(&plain(&it.name)));
        it.edge().is_some() && nodes.all(|node| node.is_some_and(is_chosen))
    };
    let (mut text, mut done) = (String::new(), 0);
    for part in draft.parts() {
        if part.at() >= done && !part.is_start() && (is_chosen(part) || is_among(part)) {
            text += &(lifted(&draft.file, with_remark(&draft.file, part.bytes())) + "\n");
            done = part.bytes().end;
        }
    }
    Ok(text)
}
