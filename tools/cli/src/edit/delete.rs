//! Deletes statements, and what led to or from the nodes among them.

use super::blocks::mend_start;
use super::draft::Draft;
use super::parts::{At, Part};
use super::placing;
use super::set::set;
use crate::source::range;
use anyhow::Result;
use statescript_syntax::names::plain;
use statescript_syntax::tree::Endpoint;

pub fn delete(draft: &mut Draft, statements: &[At]) -> Result<()> {
    let parts = statements
        .iter()
        .map(|&at| draft.part(at))
        .collect::<Result<Vec<_>>>()?;
    let is_deleted = |it: &Part| parts.iter().any(|part| part.bytes().contains(&it.at()));
    let mut names: Vec<_> = draft
        .parts()
        .into_iter()
        .filter(is_deleted)
        .filter_map(Part::name)
        .collect();
    let blocks = parts
        .iter()
        .filter(|it| it.is_state())
        .filter_map(|it| it.parent);
    let blocks: Vec<_> = blocks.map(|at| draft.mark(at)).collect();
    for mark in Vec::from_iter(statements.iter().map(|&at| draft.mark(at))) {
        draft
            .follow(mark)
            .map_or(Ok(()), |at| placing::remove(draft, at))?;
    }
    // A node may be declared again under another `cfg`.
    names.retain(|name| draft.node(name).is_none());
    let is_gone = |end: &Endpoint| names.contains(&plain(&end.name));
    while let Some(part) = draft
        .parts()
        .into_iter()
        .find(|it| it.endpoints().into_iter().any(is_gone))
    {
        match without(draft, part, &is_gone) {
            Some((field, text)) => set(draft, Some(part.at()), field, &text)?,
            None => placing::remove(draft, part.at())?,
        }
    }
    for block in blocks {
        draft
            .follow(block)
            .map_or(Ok(()), |block| mend_start(draft, block))?;
    }
    Ok(())
}

/// One field of a statement without the nodes that are gone, unless the statement must go as well.
fn without(
    draft: &Draft,
    part: Part,
    is_gone: &dyn Fn(&Endpoint) -> bool,
) -> Option<(&'static str, String)> {
    let edge = part.edge()?;
    let has_gone = |ends: &[&Endpoint]| ends.iter().any(|it| is_gone(it));
    let rest = |ends: Vec<&Endpoint>, separator: &str| {
        let kept = ends.into_iter().filter(|it| !is_gone(it));
        Vec::from_iter(kept.map(|it| draft.text(range(it.extent)))).join(separator)
    };
    if has_gone(&part.sources()) || has_gone(&part.exceptions()) {
        let (sources, exceptions) = (rest(part.sources(), " | "), rest(part.exceptions(), " | "));
        let except = if exceptions.is_empty() {
            ""
        } else {
            " except "
        };
        return (!sources.is_empty()).then(|| ("from", format!("{sources}{except}{exceptions}")));
    }
    if has_gone(&part.targets()) {
        let targets = rest(
            part.targets(),
            if draft.is_machine() { " & " } else { ", " },
        );
        let runs_code = !draft.is_machine() && edge.block.is_some();
        return (!targets.is_empty() || runs_code).then_some(("to", targets));
    }
    // A rule that waits for a deleted state could never hold.
    let tests = &edge.tests.as_ref()?.value;
    let kept = tests.iter().filter(|it| !is_gone(&it.state));
    let kept = kept.map(|it| format!("{}{}", if it.is_negated { "!" } else { "" }, it.state.name));
    tests
        .iter()
        .all(|it| it.is_negated || !is_gone(&it.state))
        .then(|| ("in", Vec::from_iter(kept).join(" & ")))
}
