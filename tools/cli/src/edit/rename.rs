//! Renames a node throughout its item.

use super::draft::{Draft, Splice};
use super::parts::{At, Part};
use crate::source::range;
use anyhow::{Context, Result, ensure};
use proc_macro2::{Delimiter, Ident, TokenTree};
use statescript_syntax::ir::NodeKind;
use statescript_syntax::names::{camel_case, is_keyword, is_path_keyword, plain};
use statescript_syntax::syntax::Cursor;
use statescript_syntax::tree::Form;

/// Gives the old name and the new one.
pub fn rename(draft: &mut Draft, at: At, name: &str) -> Result<(String, String)> {
    let part = draft.part(at)?;
    let node = part.node().context("only a node can be renamed")?;
    let old = plain(&node.name);
    if name.trim().trim_start_matches("r#") == old {
        return Ok((old.clone(), old));
    }
    let new = free_name(draft, name)?;
    let mut splices: Vec<Splice> = Vec::new();
    let has_value = node.params.iter().flatten().next().is_some()
        || matches!(node.kind, NodeKind::Typed { .. });
    for other in draft.parts() {
        let ends = other.endpoints().into_iter().map(|it| &it.name);
        let names = ends
            .chain(other.node().map(|it| &it.name))
            .filter(|it| plain(it) == old);
        splices.extend(names.map(|it| (it.span().byte_range(), new.clone())));
        if has_value && sees_value(draft, other, part) {
            let mut tokens = other.tokens();
            // What a state holds is looked at by itself.
            let contents = other.contents().map(|it| it.braces.span().byte_range());
            tokens.retain(|it| Some(it.span().byte_range()) != contents);
            let is_code = |token: &TokenTree| {
                let at = token.span().byte_range().start;
                matches!(token, TokenTree::Group(_))
                    || other
                        .statement
                        .rust
                        .iter()
                        .any(|it| range(*it).contains(&at))
            };
            tokens.retain(is_code);
            variables(
                Cursor::over(tokens.into_iter().collect()),
                false,
                [&old, &new],
                &mut splices,
            );
        }
    }
    let variants =
        [&node.name, &syn::parse_str::<Ident>(&new)?].map(|it| camel_case(it).to_string());
    let state_enum = format!("{}State", plain(&draft.item.header.name));
    enum_variants(
        Cursor::inside(&draft.contents().braces),
        &state_enum,
        &variants,
        &mut splices,
    );
    draft.splice(splices)?;
    Ok((old, new.replace("r#", "")))
}

/// `name` as it has to be written, if no node has it and one may.
pub fn free_name(draft: &Draft, name: &str) -> Result<String> {
    let name = name.trim().trim_start_matches("r#");
    let written = if is_keyword(name) {
        format!("r#{name}")
    } else {
        name.to_owned()
    };
    let is_reserved = is_path_keyword(name) || matches!(name, "start" | "halt" | "_");
    let is_word = !is_reserved && syn::parse_str::<Ident>(&written).is_ok_and(|it| it == written);
    ensure!(is_word, "`{name}` cannot be the name of a node");
    ensure!(
        draft.item.header.context != name,
        "`{name}` is the name of the context"
    );
    ensure!(
        draft.node(name).is_none(),
        "there is a node `{name}` already"
    );
    Ok(written)
}

/// Whether the name of `state` stands for its value in the code of a statement.
fn sees_value(draft: &Draft, statement: Part, state: Part) -> bool {
    let is_inside = |it: Part| it.at() > state.at() && state.bytes().contains(&it.at());
    let leaves_it = statement.sources().into_iter().any(|source| {
        draft
            .node(&plain(&source.name))
            .is_some_and(|it| it.at() == state.at() || is_inside(it))
    });
    let is_graph_code = match &statement.statement.form {
        Form::Node(node) => node.keyword == "action" || node.keyword == "listen",
        form => matches!(form, Form::Edge(_)),
    };
    is_inside(statement) || leaves_it || (is_graph_code && !draft.is_machine())
}

/// Each use of `old` as a variable: not as a field, a function, a macro or a part of a path.
fn variables(
    mut input: Cursor,
    in_braces: bool,
    [old, new]: [&String; 2],
    splices: &mut Vec<Splice>,
) {
    let (mut is_member, mut begins_field) = (false, in_braces);
    while !input.is_empty() {
        let is_call = input.group(1, Delimiter::Parenthesis).is_some()
            || (input.is_punct(1, "!") && !input.is_punct(1, "!="));
        let is_other =
            is_member || is_call || input.is_punct(1, "::") || (begins_field && input.is_colon(1));
        is_member = input.is_punct(0, ".") || input.is_punct(0, "'") || input.is_punct(0, "::");
        begins_field = in_braces && input.is_punct(0, ",");
        if input.eat_punct("..") {
            is_member = false;
        } else if !input.eat_punct("::") {
            match input.advance() {
                Some(TokenTree::Ident(word)) if !is_other && plain(&word) == *old => {
                    splices.push((word.span().byte_range(), new.clone()));
                }
                Some(TokenTree::Group(group)) => {
                    variables(
                        Cursor::inside(&group),
                        group.delimiter() == Delimiter::Brace,
                        [old, new],
                        splices,
                    );
                }
                _ => {}
            }
        }
    }
}

fn enum_variants(
    mut input: Cursor,
    state_enum: &str,
    names: &[String; 2],
    splices: &mut Vec<Splice>,
) {
    while !input.is_empty() {
        if input.is_word(0, state_enum) && input.is_punct(1, "::") && input.is_word(3, &names[0]) {
            splices.extend(
                input
                    .ident(3)
                    .map(|it| (it.span().byte_range(), names[1].clone())),
            );
        }
        if let Some(TokenTree::Group(group)) = input.advance() {
            enum_variants(Cursor::inside(&group), state_enum, names, splices);
        }
    }
}
