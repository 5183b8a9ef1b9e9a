//! Taking a rule that holds: the steps of its transition, with its block and arguments in between.

use super::plan::Plan;
use super::slot::kept_name;
use crate::analysis::Mentions;
use crate::code::Tokens;
use crate::emit::context::embed::Embed;
use crate::emit::context::fields;
use crate::emit::tokens::{ident, number, only_if};
use crate::ir::{Destination, Entry, Halt, NodeId, Origin, Rule, binds_names};
use crate::lower::machine::{Arrival, Departure, Reason, Site, Transition};

/// A transition, and what differs between a rule's and a jump's.
pub struct Move<'a> {
    pub site: Site,
    pub steps: Transition,
    /// The names that its block and arguments see, beside the states that it leaves.
    pub embed: Embed<'a>,
    /// The states that it leaves and that its code names, and so owns.
    pub owned: Vec<NodeId>,
    pub block: Option<Tokens>,
    pub trigger: Tokens,
    /// Whether the outermost state that is left, and those that are entered, run their hooks.
    pub hooks: (Tokens, Tokens),
    /// The rule's index, if it is one's.
    pub rule: Option<usize>,
    /// Whether `__LEAF` says what is active inside the source.
    pub knows_leaf: bool,
}

impl Move<'_> {
    /// Its two ends, if it only interrupts the rule's own source and enters one state.
    pub fn ends(&self) -> Option<(NodeId, NodeId)> {
        match (&self.steps.departures[..], &self.steps.arrivals[..]) {
            (
                &[Departure::State(from, Reason::Interrupted)],
                &[Arrival::State(to, _), Arrival::Entered(_)],
            ) if self.site == Site::State(from) => Some((from, to)),
            _ => None,
        }
    }
}

impl Plan<'_> {
    /// An expression that takes the rule, and gives the step. `pattern` has bound names already.
    pub fn take(&self, index: usize, site: Site, pattern: Option<Tokens>) -> Tokens {
        self.take_knowing_leaf(index, site, pattern, true)
    }

    pub fn take_knowing_leaf(
        &self,
        index: usize,
        site: Site,
        pattern: Option<Tokens>,
        knows_leaf: bool,
    ) -> Tokens {
        let rule = self.lowered.rule(index);
        let Some(destination) = &rule.to else {
            let embed = self.in_place(rule, &code!(&mut), pattern);
            let block = rule.block.as_ref().map(|block| embed.block(block));
            return shown_at_rule(rule, code!({ #block __rt::Step::Ran }));
        };
        let steps = self.lowered.transition(site, destination);
        let (staying, left) = self.visible_states(rule, &steps);
        let embed = self.among_blocks(staying, &code!(&mut)).under(pattern);
        let mentions = Mentions::of(&code_after_leaving(rule));
        let is_named = |&node: &NodeId| {
            self.cx.node(node).has_value() && embed.means_state(&mentions, &self.cx.node(node).name)
        };
        let rule_number = number(index);
        // A jump that led to the choice may skip hooks.
        let enter_hooks = if matches!(site, Site::Choice(_)) {
            code!(hooks)
        } else {
            code!(true)
        };
        let moving = Move {
            site,
            owned: left.into_iter().filter(is_named).collect(),
            block: rule.block.as_ref().map(|block| embed.block(block)),
            embed,
            steps,
            trigger: code!(__rt::Trigger::Rule(#rule_number)),
            hooks: (code!(true), enter_hooks),
            rule: Some(index),
            knows_leaf,
        };
        let transition = match (destination, self.plain_ends(&moving)) {
            (Destination::Halt(halt), _) => self.halt(&moving, halt),
            (_, Some((from, to))) => {
                let (block, occupy, scope) =
                    (&moving.block, self.occupy(to), self.note_scope(&moving));
                let count = self.count_exit(from, &code!(__rt::Reason::Interrupted));
                let (from, to) = (number(from), number(to));
                code!({ #scope #block #count #occupy observer.moved(#from, #to, #rule_number); __rt::Step::Ran })
            }
            _ => (self.simple_transition(&moving))
                .unwrap_or_else(|| self.go(&moving, destination.targets())),
        };
        // Whoever led to a choice or into a block announces the whole change.
        let transition = match site {
            Site::Choice(_) | Site::Start(Some(_)) => transition,
            _ => self.announced(transition),
        };
        shown_at_rule(rule, transition)
    }

    /// Of the states that the rule's code can name: the innermost that stays, and those that go.
    fn visible_states(&self, rule: &Rule, steps: &Transition) -> (Option<NodeId>, Vec<NodeId>) {
        let is_left = |block: &NodeId| self.cx.item.contains(steps.scope, *block);
        let around = || self.outwards(self.block_around(rule));
        let left = self
            .only_source(rule)
            .into_iter()
            .chain(around().filter(is_left));
        (around().find(|block| !is_left(block)), left.collect())
    }

    /// The two ends of a transition that only changes a tag.
    fn plain_ends(&self, moving: &Move) -> Option<(NodeId, NodeId)> {
        let (from, to) = moving.ends()?;
        let is_plain = !self.has_work_on_leaving(from)
            && !self.has_work_on_entering(to)
            && self.lowered.sustained(to).next().is_none();
        is_plain.then_some((from, to))
    }

    /// Whether all that happens before the targets are entered is that a tracer is told.
    fn only_reports_exit(&self, moving: &Move) -> bool {
        let [Departure::State(from, Reason::Interrupted)] = moving.steps.departures[..] else {
            return false;
        };
        moving.site == Site::State(from)
            && moving.block.is_none()
            && !self.has_work_on_leaving(from)
            && !self.cx.is_replicated()
    }

    /// Tells the blocks that are being visited how far out the transition went, if any would ask.
    fn note_scope(&self, Move { site, steps, .. }: &Move) -> Tokens {
        let is_asked = self.is_eager()
            || (steps.blocks_left(*site)).any(|block| self.lowered.must_know_if_left(block));
        let depth = number(self.lowered.depth(steps.scope));
        only_if(is_asked, || code!(pass.note_scope(#depth);))
    }

    /// Gives a statement to run first, the source's node for the observer, and the statements that
    /// stand in one scope with the rule's block and arguments.
    fn departure(&self, moving: &Move) -> (Tokens, Tokens, Tokens) {
        let mut first = self.note_scope(moving);
        let source = moving.site.node().map(number);
        let mut from = source.map_or(code!(__rt::None), |source| code!(__rt::Some(#source)));
        let mut leave = Tokens::new();
        let steps = &moving.steps.departures;
        for (at, step) in steps.iter().enumerate() {
            let hooks = if at + 1 == steps.len() {
                moving.hooks.0.clone()
            } else {
                code!(true)
            };
            leave.push(match *step {
                Departure::Inside(block) => self.leave_inside(block, moving.knows_leaf),
                Departure::Region(region) => {
                    let quit = self.quit(region);
                    code!(#quit;)
                }
                Departure::AnyChild(block) => {
                    let empty =
                        self.empty_and_hold(block, &code!(__rt::Reason::Interrupted), &hooks);
                    from = code!(from);
                    if !self.holds_value(block) {
                        first.push(code!(let from = #empty;));
                        continue;
                    }
                    first.push(code!(let (from, source) = #empty;));
                    code!(let _source = source;)
                }
                Departure::State(node, reason) => self.leave_on_path(node, reason, moving, &hooks),
            });
        }
        // A kept source is borrowed last, since leaving the blocks around it needs all that is kept.
        if let Site::State(node) = moving.site
            && moving.owned.contains(&node)
            && self.slot.is_kept(node)
        {
            let (name, field) = (&self.cx.node(node).name, kept_name(node));
            leave.push(code! {
                let __rt::Some(__rt::Kept { value: #name, .. }) = &mut kept.#field else {
                    return __rt::Step::Ran
                };
                let _ = &#name;
            });
        }
        (first, from, leave)
    }

    /// Leaves the source or a block around it, and holds its value until the rule's code has run.
    fn leave_on_path(&self, node: NodeId, reason: Reason, moving: &Move, hooks: &Tokens) -> Tokens {
        let (name, variant) = (&self.cx.node(node).name, ident(&format!("{reason:?}")));
        let leave = self.leave(node, &code!(__rt::Reason::#variant), hooks);
        if !self.gives_value(node) || (self.slot.is_kept(node) && reason != Reason::Finished) {
            code!(#leave;)
        } else if !moving.owned.contains(&node) {
            code!(let _source = #leave;)
        } else {
            code! {
                let __rt::Some(mut #name) = #leave else { return __rt::Step::Ran };
                let _ = &mut #name;
            }
        }
    }

    /// An expression that makes a transition to states or a choice, and gives the step.
    pub fn go(&self, moving: &Move, targets: &[Entry]) -> Tokens {
        let (first, from, leave) = self.departure(moving);
        let Move {
            block,
            trigger,
            embed,
            hooks: (_, hooks),
            ..
        } = moving;
        let has_parameters = |target: &&Entry| !self.cx.node(target.node).params.is_empty();
        let locals: Vec<_> = (targets.iter())
            .map(|target| has_parameters(&target).then(|| self.name("arguments", target.node)))
            .collect();
        let given = || targets.iter().filter(has_parameters);
        let prepare = if given().next().is_none() {
            only_if(
                !leave.is_empty() || block.is_some(),
                || code!({ #leave #block }),
            )
        } else {
            let names = locals.iter().flatten();
            let types = given().map(|target| fields::tuple_type(self.cx, target.node));
            let values = given().map(|target| embed.arguments(target));
            code!(let (#(#names),*): (#(#types),*) = { #leave #block (#(#values),*) };)
        };
        let arrive = if let [Arrival::Choice(choice)] = moving.steps.arrivals[..] {
            let (hooks, arguments) = (self.hooks_argument(hooks), &locals[0]);
            self.call(&self.name("choose", choice), &code!(#hooks #arguments))
        } else {
            let steps = moving.steps.arrivals.iter();
            // A jump skips no hook of a region that it does not lead into.
            let is_on_path = |node| {
                targets
                    .iter()
                    .any(|to| self.cx.item.is_within(to.node, node))
            };
            let steps = steps.map(|&step| match step {
                Arrival::State(node, _) if is_on_path(node) => self.arrival(step, &locals, hooks),
                _ => self.arrival(step, &locals, &code!(true)),
            });
            code!(#(#steps)* __rt::Step::Ran)
        };
        let to = number(targets[0].node);
        // The commonest cases have short forms, as every token costs compile time.
        let report = match (moving.site.node().map(number), moving.rule.map(number)) {
            (Some(from), Some(rule))
                if self.only_reports_exit(moving) && locals.iter().all(Option::is_none) =>
            {
                return code!({ #first observer.left(#from, #to, #rule); #arrive });
            }
            (Some(from), Some(rule)) => code!(observer.ruled(#from, #to, #rule)),
            _ => code!(observer.transition(#from, __rt::Some(#to), #trigger)),
        };
        code!({ #first #prepare #report; #arrive })
    }

    fn halt(&self, moving: &Move, halt: &Halt) -> Tokens {
        let (first, from, leave) = self.departure(moving);
        let Move {
            block,
            trigger,
            embed,
            ..
        } = moving;
        let (ty, value) = (
            &self.cx.exit_type,
            self.cx.exit_value(embed, halt.value.as_ref()),
        );
        let finished = self.slot.idle(self.cx.finished_phase());
        let (count, drop_held) = (
            self.tell_ledgers("count_change", &code!()),
            self.drop_held(),
        );
        code!({
            #first
            let exit: #ty = { #leave #block #value };
            *slot = #finished;
            #count #drop_held
            observer.transition(#from, __rt::None, #trigger);
            __rt::Step::Finished(exit)
        })
    }
}

/// A binding or an argument may borrow what taking the rule needs, and rustc should say so at the rule.
pub fn shown_at_rule(rule: &Rule, taking: Tokens) -> Tokens {
    let may_borrow = rule.guard.as_ref().is_some_and(binds_names)
        || matches!(rule.from, Origin::Exit(..))
        || rule.targets().iter().any(|target| !target.args.is_empty());
    match may_borrow {
        true => taking.shown_at(rule.span),
        false => taking,
    }
}

/// The rule's block and arguments, which own the values of the states that it leaves.
fn code_after_leaving(rule: &Rule) -> Tokens {
    let block = &rule.block;
    let arguments = rule.targets().iter().flat_map(|target| &target.args);
    let exit = match &rule.to {
        Some(Destination::Halt(halt)) => halt.value.as_ref(),
        _ => None,
    };
    code!(#block; #(#arguments;)* #exit)
}
