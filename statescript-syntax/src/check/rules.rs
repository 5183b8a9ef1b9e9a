//! What a machine's rules need as a whole: an input type, and a way to start.

use crate::diagnostic::{Diagnostics, error_over};
use crate::ir::{Item, Machine, Origin};
use crate::resolve::Gaps;

pub fn check(item: &Item, machine: &Machine, gaps: &Gaps, errors: &mut Diagnostics) {
    if item.input.is_none()
        && !gaps.input
        && let Some(pattern) = machine.rules.iter().find_map(|rule| rule.on.as_ref())
    {
        let problem = format!(
            "this rule waits for input, but `{}` declares none",
            item.header.name
        );
        errors.push(error_over(
            pattern,
            problem,
            "add `input Type;`, with the type that `send` takes",
        ));
    }
    let mut starts = machine
        .rules
        .iter()
        .filter(|rule| matches!(rule.from, Origin::Start));
    if !gaps.start
        && starts.clone().all(|rule| rule.guard.is_some())
        && let Some(last) = starts.next_back()
    {
        let help = "add a last one for when no guard holds: `start -> state;` or `start -> halt;`";
        errors.report(last.span, "every `start` rule has a guard", help);
    }
}
