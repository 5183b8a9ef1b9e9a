//! Puts whole statements in and takes them out, in the manner of the lines around them.

use super::draft::{Draft, Splice};
use super::parts::{At, Part};
use super::snippet::{braced, lifted, lowered, needs_lines, trimmed};
use crate::source::SourceFile;
use anyhow::{Context, Result, ensure};
use statescript_syntax::ir::NodeKind;
use statescript_syntax::tree::Form;
use std::ops::Range;

/// The sorts of statement, in the order in which they are usually written.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kin {
    Input,
    Data,
    Hook,
    Node,
    Edge,
    Jump,
    Other,
}

impl Kin {
    pub fn of(part: Part) -> Self {
        match part.statement.form {
            Form::Input(_) => Self::Input,
            Form::Var(_) | Form::Pull(_) => Self::Data,
            Form::Hook(..) => Self::Hook,
            Form::Node(_) => Self::Node,
            Form::Edge(_) => Self::Edge,
            Form::Jump(_) => Self::Jump,
            Form::Complete(_) | Form::OnChange(_) | Form::Unreadable(_) => Self::Other,
        }
    }
}

/// Adds a statement to a state or to the top level, after the last of its kin.
pub fn insert(draft: &mut Draft, into: Option<At>, text: &str, kin: Kin) -> Result<()> {
    if let Some(state) = into {
        spread(draft, state)?;
    }
    let siblings = draft.children(into);
    let last = |wanted: &dyn Fn(Kin) -> bool| siblings.iter().rfind(|it| wanted(Kin::of(**it)));
    let splice = match (
        last(&|it| it == kin),
        last(&|it| it < kin),
        siblings.first(),
    ) {
        (Some(anchor), ..) => after(draft, *anchor, text, false)?,
        (_, Some(anchor), _) => after(draft, *anchor, text, into.is_none())?,
        (.., Some(first)) => before(draft, *first, text, into.is_none())?,
        _ => first(draft, into, text, kin)?,
    };
    draft.splice(vec![splice])
}

/// Gives each statement of a state that is written on one line a line of its own.
fn spread(draft: &mut Draft, state: At) -> Result<()> {
    let Some(contents) = draft.part(state)?.contents() else {
        return Ok(());
    };
    let (braces, indent) = (
        contents.braces.span().byte_range(),
        draft.file.indent_at(state),
    );
    if draft.text(braces.clone()).contains('\n') || contents.statements.is_empty() {
        return Ok(());
    }
    let starts = draft
        .children(Some(state))
        .into_iter()
        .map(|it| (it.bytes().start, &*draft.unit));
    let breaks = starts.chain([(braces.end - 1, "")]).map(|(at, unit)| {
        let line = format!("{}{indent}{unit}", draft.file.newline_at(at));
        (draft.text(0..at).trim_end().len()..at, line)
    });
    let breaks = breaks.collect();
    draft.splice(breaks)
}

pub fn after(draft: &Draft, anchor: Part, text: &str, is_apart: bool) -> Result<Splice> {
    let (file, bytes) = (&draft.file, anchor.bytes());
    let (at, text) = match end_of_line(file, bytes.end) {
        Some(end) => (end, format!("\n{}{text}", if is_apart { "\n" } else { "" })),
        None if needs_lines(text) => (bytes.end, format!("\n{text}\n")),
        None => (bytes.end, format!(" {text}")),
    };
    Ok((
        at..at,
        lowered(file, at, &text, file.indent_at(bytes.start))?,
    ))
}

pub fn before(draft: &Draft, anchor: Part, text: &str, is_apart: bool) -> Result<Splice> {
    let (file, at) = (&draft.file, anchor.bytes().start);
    let indent = file.indent_at(at);
    let gap = match begins_line(file, at) || needs_lines(text) {
        true => file.newline_at(at).repeat(1 + usize::from(is_apart)) + indent,
        false => " ".to_owned(),
    };
    Ok((at..at, lowered(file, at, text, indent)? + &gap))
}

/// For a state or an item that has no statement yet, and perhaps no braces.
fn first(draft: &Draft, into: Option<At>, text: &str, kin: Kin) -> Result<Splice> {
    let state = into.map(|at| draft.part(at)).transpose()?;
    let file = &draft.file;
    let Some(contents) = state.map_or(Some(draft.contents()), Part::contents) else {
        let state = state
            .filter(|it| it.is_state())
            .context("only a state can hold that")?;
        let body = match kin {
            Kin::Hook => braced(text, &draft.unit)?,
            _ => braced(&format!("{text}\n"), &draft.unit)?.replace("\n\n}", "\n}"),
        };
        let is_typed = state
            .node()
            .is_some_and(|it| matches!(it.kind, NodeKind::Typed { .. }));
        let text = if is_typed {
            format!(" with {body};")
        } else {
            format!(" {body}")
        };
        let semicolon = state.bytes().end - 1..state.bytes().end;
        return Ok((
            semicolon,
            lowered(file, state.at(), &text, file.indent_at(state.at()))?,
        ));
    };
    let braces = contents.braces.span().byte_range();
    let (indent, newline) = (file.indent_at(braces.start), file.newline_at(braces.start));
    let line = lowered(
        file,
        braces.start,
        &format!("\n{text}"),
        &format!("{indent}{}", draft.unit),
    )?;
    // Any comment in the braces stays above it.
    let blank = draft.text(0..braces.end - 1).trim_end().len()..braces.end - 1;
    Ok((blank, format!("{line}{newline}{indent}")))
}

/// Takes a statement out. A comment beside it stays.
pub fn remove(draft: &mut Draft, at: At) -> Result<()> {
    let part = draft.part(at)?;
    let (parent, splice) = (part.parent, removal(&draft.file, part.bytes()));
    draft.splice(vec![splice])?;
    parent.map_or(Ok(()), |state| drop_empty_braces(draft, state))
}

/// Takes a statement out with the comment beside it, and gives their text.
pub fn cut(draft: &mut Draft, at: At) -> Result<String> {
    let bytes = with_remark(&draft.file, draft.part(at)?.bytes());
    let text = lifted(&draft.file, bytes.clone());
    draft.splice(vec![removal(&draft.file, bytes)])?;
    Ok(text)
}

pub fn drop_empty_braces(draft: &mut Draft, state: At) -> Result<()> {
    let state = draft.part(state)?;
    let Some(braces) = state.contents().map(|it| it.braces.span().byte_range()) else {
        return Ok(());
    };
    let tokens = state.tokens();
    let mut head = tokens
        .iter()
        .map(|it| it.span().byte_range())
        .filter(|it| it.end <= braces.start);
    let last = head
        .rfind(|it| draft.text(it.clone()) != "with")
        .map_or(braces.start, |it| it.end);
    let bytes = last..state.bytes().end;
    let rest: String = draft.text(bytes.clone()).split_whitespace().collect();
    match &*rest {
        "{}" | "with{};" => draft.splice(vec![(bytes, ";".to_owned())]),
        _ => Ok(()),
    }
}

pub fn reorder(draft: &mut Draft, at: At, other: At, goes_before: bool) -> Result<()> {
    ensure!(
        draft.part(at)?.parent == draft.part(other)?.parent,
        "the two statements are written in different blocks"
    );
    if at == other {
        return Ok(());
    }
    let other = draft.mark(other);
    let text = cut(draft, at)?;
    let other = draft.part(draft.follow(other).context("that statement is gone")?)?;
    let splice = if goes_before { before } else { after }(draft, other, &text, false)?;
    draft.splice(vec![splice])
}

/// With the whole lines of `bytes`, if nothing else is on them.
pub fn removal(file: &SourceFile, bytes: Range<usize>) -> Splice {
    let (text, last) = (&file.text, file.line(file.line_of(bytes.end)));
    let rest = &text[bytes.end..last.end.max(bytes.end)];
    let removed = match (begins_line(file, bytes.start), rest.trim().is_empty()) {
        (true, true) => {
            let above = file.line(file.line_of(bytes.start) - 1);
            let below = text[last.end..].lines().nth(1).unwrap_or_default().trim();
            // A blank line that no longer parts two statements goes too.
            let is_spare = text[above.clone()].trim().is_empty() && matches!(below, "" | "}");
            let above = if is_spare {
                file.line(file.line_of(above.start) - 1)
            } else {
                above
            };
            above.end..last.end
        }
        (true, false) => bytes.start..bytes.end + rest.len() - rest.trim_start().len(),
        (false, true) => text[..bytes.start].trim_end().len()..bytes.end,
        (false, false) if rest.starts_with([' ', '\t']) => {
            text[..bytes.start].trim_end().len()..bytes.end
        }
        (false, false) => bytes,
    };
    (removed, String::new())
}

/// `bytes`, and the comment that ends their last line.
pub fn with_remark(file: &SourceFile, bytes: Range<usize>) -> Range<usize> {
    trimmed(
        &file.text,
        bytes.start..end_of_line(file, bytes.end).unwrap_or(bytes.end),
    )
}

pub fn begins_line(file: &SourceFile, at: usize) -> bool {
    file.text[file.line(file.line_of(at)).start..at]
        .trim()
        .is_empty()
}

/// The end of the line, if at most an ordinary comment follows `at` on it.
pub fn end_of_line(file: &SourceFile, at: usize) -> Option<usize> {
    let end = file.line(file.line_of(at)).end.max(at);
    let rest = file.text[at..end].trim();
    (rest.is_empty() || (rest.starts_with("//") && !rest.starts_with("///"))).then_some(end)
}
