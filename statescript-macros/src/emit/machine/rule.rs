//! One rule, as a statement that returns the step if the rule holds.

use super::Plan;
use super::take::Site;
use crate::analysis::Clock;
use crate::emit::embed::Embed;
use crate::emit::state_types::exit_pattern;
use crate::emit::thresholds::MOST_COPIES;
use crate::emit::tokens::{all_of, number, numbered, only_if};
use crate::ir::{Code, Delay, NodeId, Origin, Rule};
use proc_macro2::TokenStream;
use std::mem::replace;

impl Plan<'_> {
    fn is_shared(&self, rule: &Rule) -> bool {
        match &rule.from {
            Origin::States(states) => states.len() > MOST_COPIES,
            Origin::Any { except } => self.cx.states.len() > MOST_COPIES + except.len(),
            _ => false,
        }
    }

    /// The state whose name the rule's code may use: its only source, if that has a value.
    pub(super) fn named_source(&self, rule: &Rule) -> Option<NodeId> {
        let source = match &rule.from {
            Origin::States(states) if states.len() == 1 => states[0],
            Origin::Exit(state, _) => *state,
            _ => return None,
        };
        self.cx.node(source).has_value().then_some(source)
    }

    /// The names around the rule's code while its source is still current.
    pub(super) fn in_place(
        &self,
        rule: &Rule,
        borrow: &TokenStream,
        pattern: Option<Code>,
    ) -> Embed<'_> {
        let embed = self
            .named_source(rule)
            .map_or(self.cx.embed(), |source| self.within(source, borrow));
        embed.under(pattern)
    }

    fn guard(&self, rule: &Rule, pattern: Option<Code>) -> Option<TokenStream> {
        rule.guard
            .as_ref()
            .map(|guard| self.in_place(rule, &code!(&), pattern).shared(guard))
    }

    /// The delay in nanoseconds.
    pub(super) fn delay(&self, rule: &Rule, delay: &Delay) -> TokenStream {
        match delay {
            Delay::Literal { nanos, .. } => code!(#nanos),
            Delay::Expr(delay) => {
                let delay = self.in_place(rule, &code!(&), None).shared(delay);
                code!(__rt::nanos(#delay))
            }
        }
    }

    /// Whether the rule's `after` has passed in the state `node`.
    fn has_waited(&self, rule: &Rule, node: NodeId) -> Option<TokenStream> {
        rule.after
            .as_ref()
            .map(|delay| match self.slot.clock(node) {
                Clock::Down(_) => code!(due),
                _ => {
                    let delay = self.delay(rule, delay);
                    code!(clock.0 >= #delay)
                }
            })
    }

    /// A rule from `start` or a choice, whose parameters are `names`.
    fn on_arrival(&self, index: usize, site: Site, names: Option<Code>) -> TokenStream {
        let holds = all_of([self.guard(&self.machine.rules[index], names.clone())]);
        let take = self.take(index, site, names);
        code!(if #holds { return #take; })
    }

    pub(super) fn start_rule(&self, index: usize) -> TokenStream {
        self.on_arrival(index, Site::Start, None)
    }

    pub(super) fn choice_rule(
        &self,
        index: usize,
        choice: NodeId,
        names: Option<Code>,
    ) -> TokenStream {
        self.on_arrival(index, Site::Choice(choice), names)
    }

    /// The rules of `node` that have no exit or `on`.
    pub(super) fn polled_rules(&self, node: NodeId) -> TokenStream {
        let mut statements = TokenStream::new();
        let (mut may_be_hidden, mut has_counted) = (false, false);
        for &index in &self.rules[node].polled {
            let (rule, this) = (&self.machine.rules[index], &self.cx.this);
            // No earlier rule can see this clock, so it runs down only where it is first needed.
            if rule.after.is_some()
                && matches!(self.slot.clock(node), Clock::Down(_))
                && !replace(&mut has_counted, true)
            {
                statements.extend(code!(let due = clock.runs_out(dt);));
            }
            let (guard, take) = if self.is_shared(rule) {
                let holds = numbered("holds", index);
                (
                    Some(code!(#this.#holds(ctx))),
                    self.call(&numbered("take", index), &code!()),
                )
            } else {
                (
                    self.guard(rule, None),
                    self.take(index, Site::State(node), None),
                )
            };
            let unhidden = (may_be_hidden && rule.is_from_any()).then(|| code!(!hidden));
            let holds = all_of([unhidden, self.has_waited(rule, node), guard]);
            statements.extend(if rule.only_hides_in(node) {
                let earlier = replace(&mut may_be_hidden, true).then(|| code!(hidden ||));
                code!(let hidden = #earlier #holds;)
            } else {
                let last_slice = self.last_slice(rule, node);
                code!(if #holds { #last_slice return #take; })
            });
        }
        statements
    }

    /// In `advance`, a nested item gets the slice that this rule's `after` ends.
    fn last_slice(&self, rule: &Rule, node: NodeId) -> Option<TokenStream> {
        let delay = rule
            .after
            .as_ref()
            .filter(|_| self.cx.node(node).is_typed())?;
        // A guard may let the delay pass, and then the rule is polled like any other.
        let just_reached = only_if(
            rule.guard.is_some() && self.slot.clock(node) == Clock::Up,
            || {
                let delay = self.delay(rule, delay);
                code!(&& clock.0.saturating_sub(__rt::nanos(dt)) < #delay)
            },
        );
        let index = number(node);
        let last_slice = self.step(
            "update_nested",
            node,
            &code!(dt, true, observer.inside(#index)),
        );
        Some(code!(if exact #just_reached { #last_slice; }))
    }

    /// Returns `step` if the input matches and the rule holds.
    fn on_input(
        &self,
        rule: &Rule,
        waited: Option<TokenStream>,
        step: &TokenStream,
    ) -> TokenStream {
        let pattern = &rule.on;
        let tests = [waited, self.guard(rule, rule.on.clone())];
        let guard = tests
            .iter()
            .any(Option::is_some)
            .then(|| all_of(tests))
            .map(|holds| code!(if #holds));
        code!(match input { #pattern #guard => return #step, _ => {} })
    }

    /// The `on` rules of `node`.
    pub(super) fn input_rules(&self, node: NodeId) -> TokenStream {
        let rules = self.rules[node].on_input.iter().map(|&index| {
            let rule = &self.machine.rules[index];
            let waited = self.has_waited(rule, node);
            if !self.is_shared(rule) {
                return self.on_input(
                    rule,
                    waited,
                    &self.take(index, Site::State(node), rule.on.clone()),
                );
            }
            let waited = all_of([waited]);
            let tried = self.call(&numbered("try", index), &code!(input));
            // It changes nothing unless it gives a step, but the borrows do not know that.
            let pattern = self.slot.opened(node);
            let has_data = self.cx.node(node).has_value() || self.slot.clock(node) != Clock::None;
            let reopen = only_if(
                has_data,
                || code!(let #pattern = slot else { return __rt::Step::Unhandled };),
            );
            code!(if #waited { if let __rt::Some(step) = #tried { return step; } } #reopen)
        });
        rules.collect()
    }

    /// The rules for the exits of `node`, as arms of a `match` on the exit, whose port is `port`.
    pub(super) fn exit_arms(&self, node: NodeId) -> TokenStream {
        let (mut named, mut others) = (TokenStream::new(), TokenStream::new());
        for &index in &self.rules[node].on_exit {
            let rule = &self.machine.rules[index];
            let Origin::Exit(_, port) = &rule.from else {
                continue;
            };
            let (pattern, payload) = exit_pattern(self.cx, node, port).unzip();
            let constant = self.cx.types.port(node, port);
            let is_port = constant
                .as_ref()
                .filter(|_| pattern.is_none())
                .map(|constant| code!(port == #constant));
            let holds = all_of([is_port, self.guard(rule, payload.clone())]);
            let pattern = pattern.unwrap_or(code!(_));
            let take = self.take(index, Site::State(node), payload);
            let arms = if constant.is_some() {
                &mut named
            } else {
                &mut others
            };
            arms.extend(code!(#pattern if #holds => return #take,));
        }
        code!(#named #others)
    }

    /// The methods of the rules that have many sources.
    pub(super) fn shared_rules(&self) -> TokenStream {
        let this = &self.cx.this;
        let context = &self.cx.context_type;
        let step = self.cx.step_type();
        let shared = self
            .machine
            .rules
            .iter()
            .enumerate()
            .filter(|(_, rule)| self.is_shared(rule));
        let methods = shared.map(|(index, rule)| {
            let take = self.take(index, Site::Shared, rule.on.clone());
            if rule.on.is_some() {
                let input = self.cx.input_type();
                let tried = self.on_input(rule, None, &code!(__rt::Some(#take)));
                return self.method(
                    &numbered("try", index),
                    &code!(input: &#input),
                    &code!(__rt::Option<#step>),
                    &code!(#tried __rt::None),
                );
            }
            let holds = numbered("holds", index);
            let guard = all_of([self.guard(rule, None)]);
            let take = self.method(&numbered("take", index), &code!(), &step, &take);
            code!(#[inline] fn #holds(&#this, ctx: &#context) -> bool { #guard } #take)
        });
        methods.collect()
    }
}
