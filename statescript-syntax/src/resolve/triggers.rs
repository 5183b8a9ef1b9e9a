//! Which clauses a rule may have together.

use crate::diagnostic::{Result, error};
use crate::ir::{Origin, first_let};
use crate::tree::Edge;

/// Checks that the rule has the clauses that its origin needs, and no others.
pub(super) fn fit(edge: &Edge, from: &Origin) -> Result<()> {
    deferral_fits(edge, from)?;
    sustained_fits(edge, from)?;
    let (name, span) = (&edge.source.name, edge.source.name.span());
    let on = edge.on.as_ref().map(|clause| ("on", clause.keyword));
    let timed_or_sent = on.or(edge.after.as_ref().map(|clause| ("after", clause.keyword)));
    let immediate = match from {
        Origin::Start => Some((
            "a `start` rule",
            "it is tried once, when its machine or block starts",
        )),
        Origin::Choice(_) => Some(("a choice's rule", "it is tried on arrival")),
        Origin::Exit(..) => Some(("a rule for an exit", "it is tried when the state finishes")),
        Origin::States(_) | Origin::Any { .. } => None,
    };
    match (immediate, timed_or_sent) {
        (Some((rule, why)), Some((word, keyword))) => Err(error(
            keyword,
            format_args!("{rule} cannot have `{word}`"),
            format_args!("{why}, so only `in` and `if` can be added"),
        )),
        (Some((rule, _)), None) if edge.targets.is_none() => Err(error(
            span,
            format_args!("{rule} needs a target"),
            "add `-> state` or `-> halt`",
        )),
        (None, _) if edge.targets.is_none() && on.is_none() => Err(error(
            span,
            "a rule without `->` needs `on`",
            "add `-> state`, or put code that runs on each update in an `update { .. }` hook",
        )),
        (None, None) if edge.guard.is_none() && edge.tests.is_none() => {
            let exit = if name == "_" {
                "state".to_owned()
            } else {
                name.to_string()
            };
            Err(error(
                span,
                format_args!("this rule from `{name}` has no trigger"),
                format_args!(
                    "add `on Pattern`, `after 1s` or `if guard`, or follow an exit: `{exit}.Done -> ..`"
                ),
            ))
        }
        _ => Ok(()),
    }
}

fn deferral_fits(edge: &Edge, from: &Origin) -> Result<()> {
    let Some(defer) = edge.defer else {
        return edge.limit.as_ref().map_or(Ok(()), |limit| {
            let help = "write `after 1s while guard` for a guard that must last, or `defer state on Pattern for 200ms;` to hold an input";
            Err(error(limit.keyword, "only a `defer` rule can have `for`", help))
        });
    };
    let (span, problem, help) = if !matches!(from, Origin::States(_) | Origin::Any { .. }) {
        (
            edge.source.name.span(),
            "only a state can defer an input",
            "write `defer state on Pattern;`, with the state that is not ready for it",
        )
    } else if let Some(targets) = &edge.targets {
        (
            targets.keyword,
            "a `defer` rule has no target",
            "it holds the input and the state stays; remove `->` and the target, or remove `defer`",
        )
    } else if edge.on.is_none() {
        (
            defer,
            "a `defer` rule needs `on`",
            "say which inputs it holds: `defer state on Pattern;`",
        )
    } else if let Some(block) = &edge.block {
        (
            block.keyword,
            "a `defer` rule has no block",
            "an input may be deferred many times; put the code in the rule that takes it",
        )
    } else {
        return Ok(());
    };
    Err(error(span, problem, help))
}

fn sustained_fits(edge: &Edge, from: &Origin) -> Result<()> {
    let Some(sustained) = &edge.sustained else {
        return Ok(());
    };
    let keyword = sustained.keyword;
    let (span, problem, help) = if !matches!(from, Origin::States(_) | Origin::Any { .. }) {
        (
            keyword,
            "only a rule from a state can have `while`",
            "this rule is tried at one moment, so write `if`",
        )
    } else if edge.on.is_some() {
        (
            keyword,
            "a rule with `on` cannot have `while`",
            "an input comes at one moment, so write `if`",
        )
    } else if let Some(guard) = &edge.guard {
        (
            guard.keyword,
            "a rule cannot have both `if` and `while`",
            "join the guards with `&&`, after `while`",
        )
    } else if edge.after.is_none() {
        (
            keyword,
            "`while` needs `after`",
            "say how long the guard must hold: `after 3s while guard`; or write `if`",
        )
    } else if let Some(word) = first_let(&sustained.value) {
        (
            word.span(),
            "the guard after `while` cannot bind names with `let`",
            "write `matches!(value, Pattern)`, and take the value where it is used",
        )
    } else {
        return Ok(());
    };
    Err(error(span, problem, help))
}
