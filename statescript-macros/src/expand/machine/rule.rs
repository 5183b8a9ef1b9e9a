//! One rule, as a statement that returns the step if the rule holds.

use super::Plan;
use super::slot::kept_name;
use crate::analysis::Clock;
use crate::expand::embed::Embed;
use crate::expand::mentions::Mentions;
use crate::expand::state_types::exit_pattern;
use crate::expand::tokens::{all_of, ident, number, numbered, only_if};
use crate::ir::{Code, Delay, Destination, NodeId, Origin, Rule};
use proc_macro2::TokenStream;
use std::mem::replace;

/// A rule with more sources than this is written once, as a method, and not into each of them.
const MOST_COPIES: usize = 16;

/// Where a rule's code stands.
#[derive(Clone, Copy)]
enum Site {
    Start,
    /// In the state's arm of a `match`, with its `value` and `clock` bound.
    State(NodeId),
    /// In a method that serves all of the rule's sources.
    Shared,
    Choice(NodeId),
}

impl Plan<'_> {
    fn is_shared(&self, rule: &Rule) -> bool {
        match &rule.from {
            Origin::States(states) => states.len() > MOST_COPIES,
            Origin::Any { except } => self.cx.states.len() > MOST_COPIES + except.len(),
            _ => false,
        }
    }

    /// The state whose name the rule's code may use: its only source, if that has a value.
    fn named_source(&self, rule: &Rule) -> Option<NodeId> {
        let source = match &rule.from {
            Origin::States(states) if states.len() == 1 => states[0],
            Origin::Exit(state, _) => *state,
            _ => return None,
        };
        self.cx.node(source).has_value().then_some(source)
    }

    /// The names around the rule's code while its source is still current.
    fn in_place(&self, rule: &Rule, borrow: &TokenStream, pattern: Option<Code>) -> Embed<'_> {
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

    /// An expression that takes the rule, and gives the step. `pattern` has bound names already.
    fn take(&self, index: usize, site: Site, pattern: Option<Code>) -> TokenStream {
        let rule = &self.machine.rules[index];
        let Some(destination) = &rule.to else {
            let block = rule
                .block
                .as_ref()
                .map(|block| self.in_place(rule, &code!(&mut), pattern).block(block));
            return code!({ #block __rt::Step::Ran });
        };
        let embed = self.cx.embed().under(pattern);
        let block = rule.block.as_ref().map(|block| embed.block(block));
        let rule_number = number(index);
        if let (Site::State(from), Destination::Node(entry)) = (site, destination)
            && self.is_plain(from, entry.node)
        {
            let (from, to, occupy) = (
                number(from),
                number(entry.node),
                self.occupy(&self.slot.entered(entry.node)),
            );
            let count = self.tell_ledger(&code!(count_exit(__rt::Reason::Interrupted)));
            return self.announced(code!({ #block #count #occupy observer.moved(#from, #to, #rule_number); __rt::Step::Ran }));
        }

        let (first, from, leave) = self.departure(rule, site, &embed);
        let trigger = code!(__rt::Trigger::Rule(#rule_number));
        let transition = match destination {
            Destination::Node(entry) => {
                let hooks = if matches!(site, Site::Choice(_)) {
                    code!(hooks)
                } else {
                    code!(true)
                };
                let (prepare, to) = (
                    self.prepare(entry, &embed, &code!(#leave #block)),
                    number(entry.node),
                );
                let arrive = self.arrive(entry.node, &hooks);
                code!({ #first #prepare observer.transition(#from, __rt::Some(#to), #trigger); #arrive })
            }
            Destination::Halt(halt) => {
                let (ty, value) = (
                    &self.cx.exit_type,
                    self.cx.exit_value(&embed, halt.value.as_ref()),
                );
                let finished = self.slot.idle(self.cx.finished_phase());
                let count = self.tell_ledger(&code!(count_change()));
                code!({
                    #first
                    let exit: #ty = { #leave #block #value };
                    *slot = #finished;
                    #count
                    observer.transition(#from, __rt::None, #trigger);
                    __rt::Step::Finished(exit)
                })
            }
        };
        // Whoever led to a choice announces the whole change.
        if matches!(site, Site::Choice(_)) {
            transition
        } else {
            self.announced(transition)
        }
    }

    fn is_plain(&self, from: NodeId, to: NodeId) -> bool {
        let has_exits = self.cx.types.get(from).is_some();
        !has_exits
            && !self.has_work_on_leaving(from)
            && self.cx.node(to).is_state()
            && !self.has_work_on_entering(to)
    }

    /// Leaves the source. Gives a statement to run first, the source's node for the observer, and the
    /// statements that stand in one scope with the rule's block and arguments.
    fn departure(
        &self,
        rule: &Rule,
        site: Site,
        embed: &Embed,
    ) -> (TokenStream, TokenStream, TokenStream) {
        let is_exit = matches!(rule.from, Origin::Exit(..));
        let reason = if is_exit {
            code!(__rt::Reason::Finished)
        } else {
            code!(__rt::Reason::Interrupted)
        };
        let node = match site {
            Site::Start => return (code!(), code!(__rt::None), code!()),
            Site::Shared => {
                let leave = self.call(&ident("__leave"), &code!(#reason, true));
                return (code!(let from = #leave;), code!(from), code!());
            }
            Site::State(node) | Site::Choice(node) => node,
        };
        let (index, name, field) = (number(node), &self.cx.node(node).name, kept_name(node));
        let leave = self.leave(node, &reason, &code!(true));
        let is_named = self.named_source(rule).is_some()
            && embed.means_state(&Mentions::of(&code_after_leaving(rule)), name);
        let leave = match site {
            Site::Choice(_) => code!(),
            _ if !is_named => code!(let _source = #leave;),
            _ if self.slot.is_kept(node) && !is_exit => code! {
                #leave;
                let __rt::Some(__rt::Kept { value: #name, .. }) = &mut kept.#field else { return __rt::Step::Ran };
                let _ = &#name;
            },
            _ => {
                code!(let __rt::Some(mut #name) = #leave else { return __rt::Step::Ran }; let _ = &mut #name;)
            }
        };
        (code!(), code!(__rt::Some(#index)), leave)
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
        Some(code!(if exact #just_reached { value.last_slice(ctx, dt, observer.inside(#index)); }))
    }

    /// Returns `step` if the input matches and the rule holds.
    fn on_input(
        &self,
        rule: &Rule,
        waited: Option<TokenStream>,
        step: &TokenStream,
    ) -> TokenStream {
        let (pattern, tests) = (&rule.on, [waited, self.guard(rule, rule.on.clone())]);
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
            let (waited, tried) = (
                all_of([waited]),
                self.call(&numbered("try", index), &code!(input)),
            );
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
            let (pattern, take) = (
                pattern.unwrap_or(code!(_)),
                self.take(index, Site::State(node), payload),
            );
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
        let (this, context, step) = (&self.cx.this, &self.cx.context_type, self.cx.step_type());
        let shared = self
            .machine
            .rules
            .iter()
            .enumerate()
            .filter(|(_, rule)| self.is_shared(rule));
        let methods = shared.map(|(index, rule)| {
            let take = self.take(index, Site::Shared, rule.on.clone());
            if rule.on.is_some() {
                let (input, tried) = (
                    self.cx.input_type(),
                    self.on_input(rule, None, &code!(__rt::Some(#take))),
                );
                return self.method(
                    &numbered("try", index),
                    &code!(input: &#input),
                    &code!(__rt::Option<#step>),
                    &code!(#tried __rt::None),
                );
            }
            let (holds, guard) = (numbered("holds", index), all_of([self.guard(rule, None)]));
            let take = self.method(&numbered("take", index), &code!(), &step, &take);
            code!(#[inline] fn #holds(&#this, ctx: &#context) -> bool { #guard } #take)
        });
        methods.collect()
    }
}

/// The rule's block and arguments, which own the source's value.
fn code_after_leaving(rule: &Rule) -> TokenStream {
    let block = &rule.block;
    let arguments = match &rule.to {
        Some(Destination::Node(entry)) => &entry.args[..],
        Some(Destination::Halt(halt)) => halt.value.as_slice(),
        None => &[],
    };
    code!(#block; #(#arguments;)*)
}
