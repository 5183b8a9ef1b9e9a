//! Takes each item of a `graph!` through the stages: parse, resolve and check.

use crate::cfg::Cfg;
use crate::check::Sibling;
use crate::diagnostic::Diagnostics;
use crate::resolve::Gaps;
use crate::syntax::Cursor;
use crate::{check, ir, names, resolve, syntax};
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

pub fn analyse(input: TokenStream) -> Vec<Outcome> {
    let mut input = Cursor::over(input);
    let mut readings = vec![next_item(&mut input)];
    while !input.is_empty() {
        readings.push(next_item(&mut input));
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

fn next_item(input: &mut Cursor) -> Reading {
    let mut errors = Diagnostics::default();
    let mut cfg = Cfg::resume(input);
    let start = input.position();
    let Some(mut parsed) = syntax::item(input, &mut cfg, &mut errors) else {
        return Reading::Settled(Outcome::Broken(errors, None));
    };
    let tokens = input.stream_since(start);
    if let Some(this) = names::find_ident(tokens.clone(), &|name| name == "self") {
        parsed.header.self_span = this.span();
    }
    let crate_path = parsed.header.options.crate_path.as_ref();
    if let Some(invocations) = cfg.next_round(&tokens, crate_path) {
        return Reading::Settled(Outcome::Deferred(invocations));
    }
    if !parsed.is_enabled {
        return Reading::Settled(Outcome::Disabled);
    }
    if cfg.is_over_limit() || !parsed.has_whole_header {
        // Whatever else seems wrong may follow from that.
        let remains = resolve::item(parsed, &mut Diagnostics::default());
        return Reading::Settled(Outcome::Broken(errors, Some(remains)));
    }
    let (item, gaps) = resolve::item(parsed, &mut errors);
    check::item(&item, &gaps, &mut errors);
    Reading::Item {
        item,
        gaps,
        errors,
        is_displaced: false,
    }
}
