//! The slice of `advance` that a rule ends, which belongs to the states that the rule leaves.

use super::plan::Plan;
use super::rule::with_bindings;
use super::take::shown_at_rule;
use crate::code::Tokens;
use crate::emit::context::guard::Guard;
use crate::emit::tokens::{all_of, number, only_if};
use crate::ir::{NodeId, binds_names};
use crate::lower::machine::{Clock, Kind, Site, SliceEnd, slice_end};

impl Plan<'_> {
    /// Whether this is a slice of `advance` and the rule came due at its end, if that can be.
    pub fn ends_slice(&self, index: usize, site: Site) -> Option<Tokens> {
        let rule = self.lowered.rule(index);
        let counts_down = site
            .node()
            .is_some_and(|node| self.slot.clock(node) != Clock::Up);
        match (slice_end(rule), &rule.after) {
            (SliceEnd::Never, _) => None,
            (SliceEnd::IfJustReached, Some(delay)) if !counts_down => {
                let (time, delay) = (self.time_at(site), self.delay(rule, delay));
                Some(code!(exact && __rt::Nanos::was_below(#time.0, dt, #delay)))
            }
            _ => Some(code!(exact)),
        }
    }

    /// Gives the slice to the source, and to the blocks that the rule leaves, before it is taken.
    pub fn last_slice(&self, index: usize, site: Site) -> Tokens {
        let own = match site {
            Site::AnyChild(block) => self.finish_shared_slice(block),
            _ => site
                .node()
                .map(|node| self.finish_slice(node))
                .unwrap_or_default(),
        };
        let hooks = self.late_hooks(self.blocks_left_by(index, site).into_iter());
        shown_at_rule(self.lowered.rule(index), code!(#own #hooks))
    }

    /// What a leaf has not had of the slice when its rules are tried. A block's children have had it.
    pub fn finish_slice(&self, node: NodeId) -> Tokens {
        let nested = self.update_nested(node, &code!(true));
        let hooks = self.late_hooks([node].into_iter());
        code!(#nested #hooks)
    }

    fn has_late_hooks(&self, node: NodeId) -> bool {
        let declaration = self.cx.node(node);
        self.options().check_first.is_some()
            && (declaration.is_typed() || declaration.hooks().update.is_some())
    }

    /// With `check_first`, runs the update hooks that these states would miss by being left.
    fn late_hooks(&self, states: impl Iterator<Item = NodeId>) -> Tokens {
        let mut states = states.peekable();
        let is_spent = self.is_eager() && states.peek().is_some();
        let mut hooks = only_if(is_spent, || code!(pass.is_spent = true;));
        for node in states.filter(|&node| self.has_late_hooks(node)) {
            let call = self.call(&self.name("late", node), &code!(dt));
            hooks.push(code!(#call;));
        }
        only_if(
            !hooks.is_empty(),
            || code!(if !__rt::Duration::is_zero(&dt) { #hooks }),
        )
    }

    /// The method behind that. It keeps the hooks from seeing what a rule's pattern binds.
    pub fn late_method(&self, node: NodeId) -> Tokens {
        only_if(self.has_late_hooks(node), || {
            let body = self.with_opened(node, &code!(&mut), self.update_hooks(node));
            let parameters = code!(dt: __rt::Duration);
            self.method(&self.name("late", node), &parameters, &code!(), &body)
        })
    }

    /// Whether the state's exit rules get a `dt`: the slice that a nested item used to finish.
    pub fn finishes_with_slice(&self, node: NodeId) -> bool {
        self.options().check_first.is_some() && self.cx.node(node).is_typed()
    }

    /// Gives that slice to the source of an exit rule, and to the blocks that the rule leaves.
    pub fn finishing_slice(&self, index: usize, site: Site) -> Tokens {
        match site {
            Site::Finished(node) if self.finishes_with_slice(node) => {
                let left = [node].into_iter().chain(self.blocks_left_by(index, site));
                shown_at_rule(self.lowered.rule(index), self.late_hooks(left))
            }
            _ => Tokens::new(),
        }
    }

    fn blocks_left_by(&self, index: usize, site: Site) -> Vec<NodeId> {
        let to = self.lowered.rule(index).to.as_ref();
        let steps = to.map(|to| self.lowered.transition(site, to));
        (steps.iter().flat_map(|steps| steps.blocks_left(site))).collect()
    }

    /// The method that takes a rule of the block after its children have had the slice. They may
    /// have moved, so a guard's bindings are worked out again.
    pub fn put_off_method(&self, block: NodeId) -> Tokens {
        let site = Site::State(block);
        let rules = self.lowered.rules.of(block, Kind::Polled).iter().copied();
        let rules = rules.filter(|&index| slice_end(self.lowered.rule(index)) != SliceEnd::Never);
        let arms = rules.map(|index| {
            let binds = self
                .lowered
                .rule(index)
                .guard
                .as_ref()
                .is_some_and(binds_names);
            let guard = if binds {
                self.guard(index, None)
            } else {
                Guard::default()
            };
            let take = self.take_knowing_leaf(index, site, with_bindings(None, &guard), false);
            let Guard {
                before,
                test,
                after,
                ..
            } = guard;
            let (holds, slice, index) =
                (all_of([test]), self.last_slice(index, site), number(index));
            code!(#index => { #before if #holds { #slice #after return #take; } })
        });
        let body = code!(match rule { #(#arms)* _ => {} } __rt::Step::Unhandled);
        self.step_method(
            &self.name("overtake", block),
            &code!(rule: u32, dt: __rt::Duration),
            &body,
        )
    }
}
