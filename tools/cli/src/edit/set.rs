//! Sets one field of a statement, and makes sure that it alone has changed.

use super::draft::{Draft, Splice};
use super::field::{Field, Style};
use super::fields::{fields, find};
use super::parts::At;
use super::placing::{self, Kin, begins_line, removal};
use super::snippet::{braced, lex, lowered, trimmed, words};
use anyhow::{Context, Result, ensure};
use proc_macro2::{Literal, TokenTree};
use statescript_syntax::names::find_ident;

pub fn set(draft: &mut Draft, at: Option<At>, name: &str, text: &str) -> Result<()> {
    let text = text.replace("\r\n", "\n");
    let text = if name == "docs" {
        text.trim_end()
    } else {
        text.trim()
    };
    if let Some(at) = at.filter(|_| name == "text") {
        return replace(draft, at, text);
    }
    let part = at.map(|at| draft.part(at)).transpose()?;
    let field = find(&draft.file, &draft.item, part)
        .into_iter()
        .find(|it| it.name == name);
    let field = field.with_context(|| format!("`{name}` does not apply here"))?;
    let (old, count) = (
        fields(&draft.file, &draft.item, part),
        statement_count(draft),
    );
    if field.text(&draft.file) == text {
        return Ok(());
    }
    let mark = at.map(|at| draft.mark(at));
    match (field.style, at) {
        (Style::Hook, Some(state)) => set_hook(draft, state, &field, text)?,
        _ => draft.splice(splices(draft, at, &field, text)?)?,
    }
    let at = mark
        .map(|it| draft.follow(it).context("the statement is gone"))
        .transpose()?;
    let new = fields(
        &draft.file,
        &draft.item,
        at.map(|at| draft.part(at)).transpose()?,
    );
    let is_intended = |(field, now): &(&str, String)| match old.iter().find(|it| it.0 == *field) {
        _ if *field == name => {
            now == text || words(now).is_ok_and(|it| words(text).ok() == Some(it))
        }
        Some((_, before)) => now == before || words(now).ok() == words(before).ok(),
        None => now.is_empty(),
    };
    ensure!(
        new.iter().all(is_intended) && statement_count(draft) == count,
        "that text would not stay inside `{name}`"
    );
    Ok(())
}

/// Hooks aside, which are fields of their state.
fn statement_count(draft: &Draft) -> usize {
    draft
        .parts()
        .into_iter()
        .filter(|it| Kin::of(*it) != Kin::Hook)
        .count()
}

fn replace(draft: &mut Draft, at: At, text: &str) -> Result<()> {
    ensure!(
        !text.is_empty(),
        "a statement cannot be empty: delete it instead"
    );
    let (file, bytes) = (&draft.file, draft.part(at)?.bytes());
    let mut text = lowered(file, at, text, file.indent_at(bytes.start))?;
    if text.lines().last().is_some_and(|it| it.contains("//"))
        && placing::end_of_line(file, bytes.end).is_none()
    {
        text += file.newline_at(at);
    }
    draft.splice(vec![(bytes, text)])
}

fn splices(draft: &Draft, at: Option<At>, field: &Field, text: &str) -> Result<Vec<Splice>> {
    let (file, name) = (&draft.file, field.name);
    let written = match field.style {
        // A wire keeps its arrow, and an action its braces.
        Style::Words(..) if name == "to" && text.is_empty() && !draft.is_machine() => {
            " ->".to_owned()
        }
        Style::Block(before) if !text.is_empty() || name == "body" => {
            format!("{before}{}", braced(text, &draft.unit)?)
        }
        _ if text.is_empty() => String::new(),
        Style::Words(open, close) => format!("{open}{text}{close}"),
        Style::Attribute(word) => format!("#[{word}({text})]"),
        Style::Tag => format!("#[tag({})]", Literal::string(text)),
        Style::Docs => Vec::from_iter(
            text.lines()
                .map(|it| format!("/// {it}").trim_end().to_owned()),
        )
        .join("\n"),
        Style::Flag | Style::Block(_) | Style::Hook => format!("#[{name}]"),
    };
    let is_inline = matches!(field.style, Style::Words(..) | Style::Block(_));
    let mut places = field.places.iter().cloned();
    let kept = if written.is_empty() {
        None
    } else {
        places.next()
    };
    let start = kept.as_ref().map_or(field.slot, |it| it.start);
    let indent = file.indent_at(start);
    let mut splices: Vec<_> = places
        .map(|bytes| match is_inline {
            true => (
                end_of_token_before(draft, bytes.start)..bytes.end,
                String::new(),
            ),
            false if field.places.len() == 1 => removal(file, bytes),
            false => (
                bytes.start..trimmed(&file.text, bytes.end..file.text.len()).start,
                String::new(),
            ),
        })
        .collect();
    let lowered = lowered(file, start, &written, indent)?;
    match kept {
        _ if written.is_empty() => {}
        Some(bytes) => splices.push((bytes, lowered.trim_start().to_owned())),
        None if is_inline => splices.push((start..start, lowered)),
        None if begins_line(file, start) || field.style == Style::Docs => {
            splices.push((
                start..start,
                format!("{lowered}{}{indent}", file.newline_at(start)),
            ));
        }
        None => splices.push((start..start, lowered + " ")),
    }
    if let Some(at) = at.filter(|_| name == "value" && text.is_empty() != field.places.is_empty()) {
        splices.extend(around_hooks(draft, at, !text.is_empty())?);
    }
    Ok(splices)
}

/// Where the space before a byte begins, unless that would join it to the end of a comment.
fn end_of_token_before(draft: &Draft, at: usize) -> usize {
    let before = draft.text(0..at).trim_end();
    let is_comment = before
        .lines()
        .last()
        .is_some_and(|line| line.contains("//"));
    if is_comment { at } else { before.len() }
}

/// A state with a value has its hooks in `with { .. };`, and one without has them in bare braces.
fn around_hooks(draft: &Draft, at: At, has_value: bool) -> Result<Vec<Splice>> {
    let part = draft.part(at)?;
    let Some(braces) = part.contents().map(|it| it.braces.span().byte_range()) else {
        return Ok(Vec::new());
    };
    let tokens = part.tokens().into_iter().map(|it| it.span().byte_range());
    let with = tokens
        .filter(|it| it.end <= braces.start)
        .last()
        .map_or(braces.start, |it| it.start);
    Ok(match has_value {
        true => vec![
            (braces.start..braces.start, "with ".into()),
            (braces.end..braces.end, ";".into()),
        ],
        false => vec![
            (with..braces.start, String::new()),
            (braces.end..part.bytes().end, String::new()),
        ],
    })
}

fn set_hook(draft: &mut Draft, state: At, field: &Field, code: &str) -> Result<()> {
    let (place, tokens) = (field.places.first().cloned(), lex(code)?.tokens);
    let mentions = |word: &str| find_ident(tokens.clone(), &|it| it == word).is_some();
    let old = place
        .clone()
        .and_then(|it| Some(draft.text(it).split_once('{')?.0.trim_end()));
    let head = match (old, field.name) {
        (Some(head), _) if head.contains('(') => head,
        (_, "update") if mentions("dt") => "update(dt)",
        (_, "exit") if mentions("reason") => "exit(reason)",
        (_, name) => name,
    };
    let hook = format!("{head} {}", braced(code, &draft.unit)?);
    match place {
        Some(bytes) if code.is_empty() => placing::remove(draft, bytes.start),
        Some(bytes) => {
            let hook = lowered(&draft.file, state, &hook, draft.file.indent_at(bytes.start))?;
            draft.splice(vec![(bytes, hook)])
        }
        None => placing::insert(draft, Some(state), &hook, Kin::Hook),
    }
}

/// Negates a guard, or a condition.
pub fn invert(draft: &mut Draft, at: At) -> Result<()> {
    let part = draft.part(at)?;
    let is_test = part
        .node()
        .is_some_and(|it| matches!(it.keyword, "condition" | "watch" | "until"));
    let is_guard = |name: &str| matches!(name, "if" | "while") || (is_test && name == "value");
    let mut all = fields(&draft.file, &draft.item, Some(part)).into_iter();
    let (name, guard) = all
        .find(|(name, text)| is_guard(name) && !text.is_empty())
        .context("it has no guard")?;
    set(draft, Some(at), name, &negated(&guard)?)
}

fn negated(guard: &str) -> Result<String> {
    let tokens = Vec::from_iter(lex(guard)?.tokens);
    let is_word = |word: &str| {
        tokens
            .iter()
            .any(|it| matches!(it, TokenTree::Ident(name) if name == word))
    };
    ensure!(!is_word("let"), "a guard with `let` cannot be inverted");
    // One operand has no operator but those before it, `.`, `::` and the `!` of a macro.
    let text = Vec::from_iter(tokens.iter().map(|it| {
        if let TokenTree::Punct(it) = it {
            it.as_char()
        } else {
            'a'
        }
    }));
    let operand = text
        .iter()
        .skip_while(|it| "!*".contains(**it))
        .collect::<String>();
    let is_operand = operand.chars().all(|it| "a.:!".contains(it)) && !is_word("as");
    Ok(match guard.strip_prefix('!') {
        Some(rest) if is_operand && tokens.len() == 2 && rest.starts_with('(') => {
            rest[1..rest.len() - 1].to_owned()
        }
        Some(rest) if is_operand => rest.to_owned(),
        _ if is_operand => format!("!{guard}"),
        _ => format!("!({guard})"),
    })
}
