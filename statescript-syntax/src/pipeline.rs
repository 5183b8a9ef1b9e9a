//! Takes each item of a `graph!` through the stages: parse, configure, resolve and check.

use crate::check::Sibling;
use crate::configure::{self, Cfg};
use crate::diagnostic::Diagnostics;
use crate::resolve::Gaps;
use crate::syntax::{Cursor, Parsed};
use crate::{check, fragments, ir, names, resolve, syntax};
use proc_macro2::TokenStream;

/// What the front end makes of one item.
pub enum Outcome {
    Valid(ir::Item),
    /// With what is left of it, if at least its name could be read.
    Broken(Diagnostics, Option<(ir::Item, Gaps)>),
    /// Invocations of the macro that decide one more `cfg` predicate.
    Deferred(TokenStream),
    /// Left out by its own `#[cfg]`.
    Disabled,
}

/// For the macro, which leaves each `cfg` predicate to rustc.
pub fn analyse(input: TokenStream) -> Vec<Outcome> {
    each_item(input, |input| {
        let cfg = Cfg::resume(input);
        next_item(input, cfg)
    })
}

/// For a tool, which says whether each `cfg` predicate holds. No item is deferred.
pub fn analyse_with(
    input: TokenStream,
    holds: &mut dyn FnMut(&TokenStream) -> bool,
) -> Vec<Outcome> {
    each_item(input, |input| next_item(input, Cfg::asking(&mut *holds)))
}

fn each_item(input: TokenStream, mut read: impl FnMut(&mut Cursor) -> Reading) -> Vec<Outcome> {
    let mut input = Cursor::over(input);
    let mut readings = vec![read(&mut input)];
    while !input.is_empty() {
        readings.push(read(&mut input));
    }
    let siblings = readings.iter_mut().filter_map(|reading| match reading {
        Reading::Item {
            item,
            errors,
            is_displaced,
            ..
        } => Some(Sibling {
            item,
            errors,
            is_displaced,
        }),
        Reading::Settled(_) => None,
    });
    check::among_siblings(siblings.collect());
    readings.into_iter().map(Reading::outcome).collect()
}

/// An item before it is checked against the others.
enum Reading {
    Item {
        item: ir::Item,
        gaps: Gaps,
        errors: Diagnostics,
        is_displaced: bool,
    },
    Settled(Outcome),
}

impl Reading {
    fn outcome(self) -> Outcome {
        match self {
            Self::Item { item, errors, .. } if errors.is_empty() => Outcome::Valid(item),
            Self::Item {
                item,
                gaps,
                errors,
                is_displaced,
            } => Outcome::Broken(errors, (!is_displaced).then_some((item, gaps))),
            Self::Settled(outcome) => outcome,
        }
    }
}

/// Parses the next item, with one `self` in all of its code.
fn parse(input: &mut Cursor) -> Parsed {
    let start = input.position();
    let mut parsed = syntax::item(input);
    let Some(this) = names::find_ident(input.stream_since(start), &|name| name == "self") else {
        return parsed;
    };
    if let Some(tokens) = fragments::with_one_self(input.since(start), this.span()) {
        parsed = syntax::item(&mut Cursor::over(tokens));
    }
    if let Some(item) = &mut parsed.item {
        item.header.self_span = this.span();
    }
    parsed
}

fn next_item(input: &mut Cursor, mut cfg: Cfg) -> Reading {
    let start = input.position();
    let Parsed { item, mut errors } = parse(input);
    let Some(item) = item else {
        return Reading::Settled(Outcome::Broken(errors, None));
    };
    let has_whole_header = item.has_whole_header;
    let configured = configure::item(item, &mut cfg, &mut errors);
    let crate_path = configured
        .as_ref()
        .and_then(|item| item.header.options.crate_path.as_ref());
    if let Some(invocations) = cfg.next_round(&input.stream_since(start), crate_path) {
        return Reading::Settled(Outcome::Deferred(invocations));
    }
    let Some(configured) = configured else {
        return Reading::Settled(Outcome::Disabled);
    };
    if cfg.is_over_limit() || !has_whole_header {
        // Whatever else seems wrong may follow from that.
        let remains = resolve::item(configured, &mut Diagnostics::default());
        return Reading::Settled(Outcome::Broken(errors, Some(remains)));
    }
    let (mut item, gaps) = resolve::item(configured, &mut errors);
    check::item(&mut item, &gaps, &mut errors);
    Reading::Item {
        item,
        gaps,
        errors,
        is_displaced: false,
    }
}
