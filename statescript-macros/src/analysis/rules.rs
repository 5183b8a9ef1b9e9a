//! The rules that apply to each node of a machine, and the clock that they need.

use crate::ir::{Delay, Item, Machine, Origin, Rule};

/// How a state keeps its time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Clock {
    /// Nothing asks for it.
    None,
    /// It counts down from these nanoseconds, at the end of which the state is sure to be left.
    Down(u64),
    Up,
}

/// One node's rules, each by its index and in written order.
#[derive(Clone, Default)]
pub struct StateRules {
    /// Those without an exit or `on`. For a choice, all of its rules.
    pub polled: Vec<usize>,
    pub on_input: Vec<usize>,
    pub on_exit: Vec<usize>,
}

impl StateRules {
    /// The rules of each node.
    pub fn of(item: &Item, machine: &Machine) -> Vec<Self> {
        let mut all = vec![Self::default(); item.nodes.len()];
        for (index, rule) in machine.rules.iter().enumerate() {
            for node in rule.sources(item) {
                let rules = &mut all[node];
                let list = match (&rule.from, &rule.on) {
                    (Origin::Exit(..), _) => &mut rules.on_exit,
                    (_, Some(_)) => &mut rules.on_input,
                    (_, None) => &mut rules.polled,
                };
                list.push(index);
            }
        }
        all
    }

    pub fn clock(&self, item: &Item, machine: &Machine) -> Clock {
        let delayed = |rules: &[usize]| -> Vec<&Rule> {
            let rules = rules.iter().map(|&rule| &machine.rules[rule]);
            rules.filter(|rule| rule.after.is_some()).collect()
        };
        if item.header.options.timed.is_some() || !delayed(&self.on_input).is_empty() {
            return Clock::Up;
        }
        let polled = delayed(&self.polled);
        let literal = |rule: &&Rule| match rule.after {
            Some(Delay::Literal { nanos, .. }) => Some(nanos),
            _ => None,
        };
        let is_certain = |rule: &&Rule| rule.guard.is_none() && !rule.is_from_any();
        match polled.first().map(literal) {
            None => Clock::None,
            Some(Some(nanos))
                if polled.iter().all(|rule| literal(rule) == Some(nanos))
                    && polled.iter().any(is_certain) =>
            {
                Clock::Down(nanos)
            }
            Some(_) => Clock::Up,
        }
    }
}
