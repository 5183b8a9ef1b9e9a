//! How each state keeps its time.

use super::rules::{Kind, RuleTable};
use crate::ir::{Delay, Item, Machine, NodeId, Rule, binds_names};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Clock {
    /// Nothing asks for it.
    None,
    /// It counts down from these nanoseconds, at the end of which the state is sure to be left.
    Down(u64),
    Up,
}

pub fn of(item: &Item, machine: &Machine, table: &RuleTable, node: NodeId) -> Clock {
    // A `while` rule has a clock of its own.
    let delayed = |kind| {
        let rules = table.of(node, kind).iter();
        let rules = rules.map(|&index| (index, &machine.rules[index]));
        rules.filter(|(_, rule)| rule.after.is_some() && !rule.is_sustained)
    };
    if item.header.options.timed.is_some() || delayed(Kind::Input).next().is_some() {
        return Clock::Up;
    }
    let Some((_, first)) = delayed(Kind::Polled).next() else {
        return Clock::None;
    };
    // A block's guard with a `let` is read again after its children's slice, and may fail then.
    let may_change_its_mind = item.nodes[node].is_block()
        && (table.of(node, Kind::Polled).iter())
            .any(|&rule| machine.rules[rule].guard.as_ref().is_some_and(binds_names));
    let is_certain = |rule: &Rule| !rule.is_guarded() && !rule.is_from_any();
    match literal(first) {
        Some(nanos)
            if !may_change_its_mind
                && delayed(Kind::Polled).any(|(_, rule)| is_certain(rule))
                && delayed(Kind::Polled).all(|(index, rule)| {
                    literal(rule) == Some(nanos) && !table.is_shared_by(index, node)
                }) =>
        {
            Clock::Down(nanos)
        }
        _ => Clock::Up,
    }
}

fn literal(rule: &Rule) -> Option<u64> {
    match rule.after {
        Some(Delay::Literal { nanos, .. }) => Some(nanos),
        _ => None,
    }
}
