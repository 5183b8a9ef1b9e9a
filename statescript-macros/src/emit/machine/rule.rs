//! Whether a rule holds, and the rules that an arrival, an input or an exit tries.

use super::plan::Plan;
use crate::code::{Splice, Tokens};
use crate::emit::context::guard::Guard;
use crate::emit::tokens::{all_of, call_at, only_if};
use crate::emit::verify::exit_pattern;
use crate::ir::{Delay, NodeId, Origin, Rule};
use crate::lower::machine::{Clock, Condition, Focus, Kind, Site};

/// Both patterns, as one whose bindings are theirs.
pub fn with_bindings(pattern: Option<Tokens>, guard: &Guard) -> Option<Tokens> {
    let names = &guard.names;
    Some(code!(#pattern, #names))
}

impl Plan<'_> {
    pub fn focus(&self, site: Site) -> Focus {
        match site {
            Site::State(node) | Site::Finished(node) => Focus::Active(Some(node)),
            Site::AnyChild(block) => Focus::Active(block),
            Site::Start(_) | Site::Choice(_) => Focus::Empty(site.block(self.cx.item)),
        }
    }

    /// The condition as an expression, unless it always holds.
    pub fn test(&self, condition: &Condition) -> Option<Tokens> {
        let Condition::All(states) = condition else {
            return Some(code!(false));
        };
        let tests = states.iter().map(|&(state, is_wanted)| {
            let (not, is_active) = (
                only_if(!is_wanted, || code!(!)),
                self.slot.is_any_active(&[state]),
            );
            code!(#not #is_active)
        });
        (!states.is_empty()).then(|| code!(#(#tests)&&*))
    }

    /// The tests after the rule's `in`.
    pub fn in_tests(&self, rule: &Rule, site: Site) -> Option<Tokens> {
        self.test(&self.focus(site).tests(self.cx.item, rule))
    }

    /// The rule's `if`.
    pub fn guard(&self, index: usize, pattern: Option<Tokens>) -> Guard {
        let rule = self.lowered.rule(index);
        let code = rule.guard.as_ref().filter(|_| !rule.is_sustained);
        Guard::among_others(&self.in_place(rule, &code!(&), pattern), code, index)
    }

    /// The delay in nanoseconds.
    pub fn delay(&self, rule: &Rule, delay: &Delay) -> Tokens {
        match delay {
            Delay::Literal { nanos, .. } => code!(#nanos),
            Delay::Expr(code) => {
                let delay = self.in_place(rule, &code!(&), None).shared(code);
                call_at(code, "nanos", &delay)
            }
        }
    }

    /// The time in the source, as a `Nanos`. Shared rules get it as `clock`.
    pub fn time_at(&self, site: Site) -> Tokens {
        site.node()
            .map_or(code!(clock), |node| self.slot.time(node))
    }

    /// Whether the rule's `after` has passed.
    pub fn has_waited(&self, index: usize, site: Site) -> Option<Tokens> {
        let rule = self.lowered.rule(index);
        let delay = self.delay(rule, rule.after.as_ref()?);
        Some(match site.node() {
            Some(node) if rule.is_sustained => {
                let streak = self.slot.streak(index, node);
                code!(__rt::Streak::has_lasted(#streak, #delay))
            }
            Some(node) if matches!(self.slot.clock(node), Clock::Down(_)) => code!(due),
            _ => {
                let time = self.time_at(site);
                code!(#time.0 >= #delay)
            }
        })
    }

    /// A statement that reads the guard of a `while` rule, `dt` after the last reading.
    pub fn read_streak(&self, index: usize, node: NodeId, dt: &Tokens) -> Tokens {
        let read = self.call(&self.name(&format!("read{index}"), node), dt);
        code!(#read;)
    }

    /// The methods behind that, for each of the state's `while` rules.
    pub fn streak_methods(&self, node: NodeId) -> Tokens {
        let methods = self.lowered.sustained(node).map(|index| {
            let (rule, streak) = (self.lowered.rule(index), self.slot.streak(index, node));
            let embed = self.in_place(rule, &code!(&), None);
            let guard = rule.guard.as_ref().map(|guard| embed.shared(guard));
            let body =
                code!(let holds = true && #guard; __rt::Streak::read(&mut #streak, holds, dt););
            let body = self.with_opened(node, &code!(&), body);
            let name = self.name(&format!("read{index}"), node);
            self.method(&name, &code!(dt: __rt::Duration), &code!(), &body)
        });
        methods.collect()
    }

    /// A body that tries the rules from `start` or a choice, whose parameters are `names`.
    pub fn on_arrival(&self, rules: &[usize], site: Site, names: Option<Tokens>) -> Tokens {
        let mut guarded = Tokens::new();
        for (at, &index) in rules.iter().enumerate() {
            let (rule, guard) = (self.lowered.rule(index), self.guard(index, names.clone()));
            let take = self.take(index, site, with_bindings(names.clone(), &guard));
            if at + 1 == rules.len() && !rule.is_guarded() {
                return code!(#guarded #take);
            }
            let (before, after) = (&guard.before, &guard.after);
            let holds = all_of([self.in_tests(rule, site), guard.test.clone()]);
            guarded.push(code!(#before if #holds { #after return #take; }));
        }
        code!(#guarded __rt::Step::Ran)
    }

    /// Returns the step if the input matches and the rule holds.
    pub fn on_input(&self, index: usize, site: Site, applies: Option<Tokens>) -> Tokens {
        let rule = self.lowered.rule(index);
        let pattern = rule.on.as_ref().map(Splice::tokens);
        let guard = self.guard(index, pattern.clone());
        let take = self.take(index, site, with_bindings(pattern.clone(), &guard));
        let Guard {
            before,
            test,
            after,
            ..
        } = guard;
        let has_room = rule.defer.as_ref().map(|defer| {
            let limit = defer.limit.as_ref().map(|limit| self.delay(rule, limit));
            let limit = limit.map_or(code!(__rt::None), |limit| code!(__rt::Some(#limit)));
            code!(({ let limit = #limit; pass.defer(limit) }))
        });
        let handled = only_if(rule.defer.is_none(), || self.note_handled());
        let tests = [
            applies,
            self.has_waited(index, site),
            self.in_tests(rule, site),
            test,
            has_room,
        ];
        let holds = tests.iter().any(Option::is_some).then(|| all_of(tests));
        let holds = holds.map(|holds| code!(if #holds));
        code!(#before match input { #pattern #holds => { #after #handled return #take } _ => {} })
    }

    pub fn note_handled(&self) -> Tokens {
        only_if(self.lowered.defers(), || code!(pass.is_handled = true;))
    }

    /// Statements that take the rule for the local `exit` of a state or a choice, whose parameters
    /// are `names`. Those that name the exit come before those for any other.
    pub fn exit_rules(&self, node: NodeId, site: Site, names: Option<Tokens>) -> Tokens {
        let [mut locals, mut named, mut others] = [(); 3].map(|()| Tokens::new());
        for &index in self.lowered.rules.of(node, Kind::Exit) {
            let rule = self.lowered.rule(index);
            let Origin::Exit(_, port) = &rule.from else {
                continue;
            };
            let (pattern, payload) = exit_pattern(self.cx, node, port).unzip();
            let bound = Some(code!(#names, #payload));
            let constant = self.cx.types.port(node, port);
            let is_port = constant.as_ref().filter(|_| pattern.is_none());
            let is_port = is_port.map(|constant| code!(port == #constant));
            let guard = self.guard(index, bound.clone());
            let take = self.take(index, site, with_bindings(bound, &guard));
            let Guard {
                before,
                test,
                after,
                ..
            } = guard;
            let holds = all_of([is_port, self.in_tests(rule, site), test]);
            let pattern = pattern.unwrap_or(code!(_));
            let arms = if constant.is_some() {
                &mut named
            } else {
                &mut others
            };
            let slice = self.finishing_slice(index, site);
            arms.push(code!(#pattern if #holds => { #slice #after return #take }));
            locals.push(before);
        }
        code!(let port = __rt::exit_port(&exit); #locals match exit { #named #others _ => {} })
    }
}
