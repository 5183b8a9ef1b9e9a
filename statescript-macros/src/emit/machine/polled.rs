//! The rules that an update tries.

use super::plan::Plan;
use super::rule::with_bindings;
use crate::code::Tokens;
use crate::emit::context::guard::Guard;
use crate::emit::tokens::{all_of, number, only_if};
use crate::ir::NodeId;
use crate::lower::machine::{Attempt, Clock, Condition, Kind, Site};
use std::mem::replace;

/// Follows, along a list of polled rules, whether a `_` rule may have been hidden by an earlier one.
/// If so, the local `hidden` is a `&mut bool` that says.
#[derive(Default)]
pub struct Hiding {
    pub is_possible: bool,
}

impl Hiding {
    pub fn declaration(&self) -> Tokens {
        only_if(self.is_possible, || code!(let hidden = &mut false;))
    }
}

impl Plan<'_> {
    /// Statements that return the step of the state's first polled rule that holds. A block's may
    /// instead set `put_off` to the rule's index, and break out of `'rules`.
    pub fn polled_rules(&self, node: NodeId) -> Tokens {
        let mut statements = Tokens::new();
        let (mut hiding, mut has_counted) = (Hiding::default(), false);
        for attempt in self.lowered.rules.attempts(node, Kind::Polled) {
            let index = match attempt {
                Attempt::Own(index) => index,
                Attempt::Shared(run) => {
                    hiding.is_possible |= self.is_split(self.cx.node(node).parent, Kind::Polled);
                    statements.push(self.try_shared(node, Kind::Polled, &run));
                    continue;
                }
            };
            let rule = self.lowered.rule(index);
            // No earlier rule can see this clock, so it runs down only where it is first needed.
            if rule.after.is_some()
                && !rule.is_sustained
                && matches!(self.slot.clock(node), Clock::Down(_))
                && !replace(&mut has_counted, true)
            {
                let clock = self.clock_to_change(node);
                statements.push(code!(let due = __rt::Nanos::runs_out(#clock, dt);));
            }
            statements.push(self.polled_rule(index, Site::State(node), None, &mut hiding));
        }
        let hidden = hiding.declaration();
        code!(#hidden #statements)
    }

    pub fn clock_to_change(&self, node: NodeId) -> Tokens {
        (self.slot.stored_clock(node)).map_or(code!(clock), |clock| code!(&mut #clock))
    }

    /// Binds a leaf's `value` and `clock` again after a call that changed neither, which the borrows
    /// do not know.
    pub fn reopen(&self, node: NodeId) -> Tokens {
        let declaration = self.cx.node(node);
        let has_data = declaration.has_value() || self.slot.has_clock_in_lane(node);
        only_if(has_data && !declaration.is_block(), || {
            let (pattern, lane) = (
                self.slot.opened(node),
                self.slot.lane(Some(node), &code!(&mut)),
            );
            code!(let #pattern = #lane else { return __rt::Step::Ran };)
        })
    }

    pub fn polled_rule(
        &self,
        index: usize,
        site: Site,
        applies: Option<Tokens>,
        hiding: &mut Hiding,
    ) -> Tokens {
        let (rule, guard) = (self.lowered.rule(index), self.guard(index, None));
        let unhidden = (hiding.is_possible && rule.is_from_any()).then(|| code!(!*hidden));
        let reading = site.node().filter(|_| rule.is_sustained).map(|node| {
            let (read, reopen) = (self.read_streak(index, node, &code!(dt)), self.reopen(node));
            let is_tried = all_of([unhidden.clone()]);
            code!(if #is_tried { #read } #reopen)
        });
        let (waited, tests) = (self.has_waited(index, site), self.in_tests(rule, site));
        let holds = all_of([applies, unhidden, waited, tests, guard.test.clone()]);
        let idles = self.focus(site).idles(self.cx.item, rule);
        hiding.is_possible |= idles != Condition::Never;
        let then = match self.test(&idles) {
            None => code!(*hidden = true;),
            Some(_) if idles == Condition::Never => self.take_polled(index, site, &guard),
            Some(idles) => {
                let take = self.take_polled(index, site, &guard);
                code!(if #idles { *hidden = true; } else { #take })
            }
        };
        let before = &guard.before;
        code!(#reading #before if #holds { #then })
    }

    fn take_polled(&self, index: usize, site: Site, guard: &Guard) -> Tokens {
        let (after, take) = (
            &guard.after,
            self.take(index, site, with_bindings(None, guard)),
        );
        let is_block = site
            .node()
            .is_some_and(|node| self.cx.node(node).is_block());
        let slice = if is_block {
            let index = number(index);
            code!(put_off = #index; break 'rules;)
        } else {
            self.last_slice(index, site)
        };
        let slice = match self.ends_slice(index, site) {
            Some(ends_slice) if !slice.is_empty() => code!(if #ends_slice { #slice }),
            _ => Tokens::new(),
        };
        code!(#slice #after return #take;)
    }
}
