//! Tags that are malformed, or that two states share.

use crate::diagnostic::Diagnostics;
use crate::ir::Item;
use crate::names;
use std::collections::HashMap;

/// A malformed one is removed, since the tools describe what is left of an item.
pub fn check(item: &mut Item, errors: &mut Diagnostics) {
    // The default tags are the names, which are distinct already.
    if item.nodes.iter().all(|node| node.tag.is_none()) {
        return;
    }
    let mut seen = HashMap::new();
    for state in item.nodes.iter_mut().filter(|node| node.is_state()) {
        let (tag, span) = match &state.tag {
            Some(tag) => (tag.value(), tag.span()),
            None => (names::plain(&state.name), state.name.span()),
        };
        if tag.split('.').any(str::is_empty) {
            let help = "write names with single dots between them, as in \"move.crouch\"";
            errors.report(
                span,
                format_args!("the tag {tag:?} has an empty segment"),
                help,
            );
            state.tag = None;
        } else if let Some(&first) = seen.get(&tag) {
            let help = "give each state a tag of its own; a state without `#[tag]` has its name as its tag";
            errors.duplicate(format_args!("tag {tag:?}"), first, span, help);
        } else {
            seen.insert(tag, span);
        }
    }
}
