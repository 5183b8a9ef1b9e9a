//! What a machine's rules need as a whole: an input type.

use crate::diagnostic::{Diagnostics, error_over};
use crate::ir::{Item, Machine};
use crate::resolve::Gaps;

pub fn check(item: &Item, machine: &Machine, gaps: &Gaps, errors: &mut Diagnostics) {
    if item.input.is_none()
        && !gaps.input
        && item.pull.is_none()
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
}
