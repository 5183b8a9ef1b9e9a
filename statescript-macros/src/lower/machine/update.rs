//! The order of a state's update, and who gets the time of a slice of `advance`.

use crate::ir::{Options, Rule};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stage {
    Clock,
    Hooks,
    Rules,
    /// Its check, the item that is nested in it, or its children.
    Below,
}

/// A transition ends the stages of each state that it leaves.
pub fn update_order(options: &Options) -> [Stage; 4] {
    if options.check_first.is_some() {
        [Stage::Clock, Stage::Rules, Stage::Below, Stage::Hooks]
    } else {
        [Stage::Clock, Stage::Hooks, Stage::Rules, Stage::Below]
    }
}

/// Whether a rule that holds came due at the end of the slice. The slice then belongs to the
/// states that the rule leaves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SliceEnd {
    /// Only a guard decides, which may have held all along.
    Never,
    /// If its delay was reached in this slice. Later, it is polled like any other.
    IfJustReached,
    Always,
}

pub fn slice_end(rule: &Rule) -> SliceEnd {
    if rule.guard.is_none() || rule.is_sustained || !rule.tests.is_empty() {
        SliceEnd::Always
    } else if rule.after.is_some() {
        SliceEnd::IfJustReached
    } else {
        SliceEnd::Never
    }
}
