//! When each state of a machine next needs an update.

use super::plan::{Plan, Role};
use crate::analysis::Mentions;
use crate::code::Tokens;
use crate::emit::tokens::{all_of, match_some, only_if};
use crate::ir::{Delay, NodeId, NodeKind, Rule};
use crate::lower::machine::{Clock, Condition, Kind, Site};
use proc_macro2::Ident;

impl Plan<'_> {
    /// In the machine's own `__schedule`.
    pub fn call_schedule(&self, role: Role) -> Tokens {
        if !self.has_computed_delays() {
            let (storage, needs) = (
                self.borrow_storage(),
                self.cx.in_item(&|| self.needs_of_all(role)),
            );
            return code!(#storage #needs);
        }
        let name = self.name(&role.name("schedule"), None);
        let store = only_if(self.has_store, || code!(&self.__store,));
        code!(self.__vars.#name(&self.__slot, #store ctx, schedule))
    }

    /// Those are the only code of the user's that a schedule runs.
    fn has_computed_delays(&self) -> bool {
        (self.machine.rules.iter()).any(|rule| matches!(rule.after, Some(Delay::Expr(_))))
    }

    fn schedule_method(&self, name: &Ident, extra: &Tokens, body: &Tokens) -> Tokens {
        let (this, context, slot) = (&self.cx.this, &self.cx.context_type, self.slot.ty());
        let store = self.slot.store_field().map(|(field, _)| field.ty);
        let store = store.map(|ty| code!(store: &#ty,));
        code! {
            #[inline]
            fn #name(
                &#this,
                slot: &#slot,
                #store
                ctx: __rt::Option<&#context>,
                schedule: &mut __rt::Schedule,
                #extra
            ) {
                #body
            }
        }
    }

    pub fn schedule(&self, role: Role) -> Tokens {
        let method = only_if(self.has_computed_delays(), || {
            let name = self.name(&role.name("schedule"), None);
            self.schedule_method(&name, &code!(), &self.needs_of_all(role))
        });
        let shared = only_if(role == Role::Leader, || self.shared_schedules());
        code!(#method #shared)
    }

    fn needs_of_all(&self, role: Role) -> Tokens {
        let mut own = only_if(self.cx.item.update.is_some(), || code!(schedule.poll();));
        if role == Role::Leader {
            own.push(only_if(
                self.lowered.defers(),
                || code!(__rt::HeldInputs::schedule(&store.held, schedule);),
            ));
            own.push(only_if(self.lowered.runs_to_completion(), || {
                code!(if store.is_unfinished {
                    schedule.at_once();
                })
            }));
        }
        let own = only_if(!own.is_empty(), || {
            let not_running = self.slot.not_running();
            code!(match slot { #not_running => {} _ => { #own } })
        });
        let states = self.needs_of_one(&self.children(None), role);
        code!(#own #states)
    }

    fn shared_schedules(&self) -> Tokens {
        let mut methods = Tokens::new();
        for block in self.levels() {
            let rules = self.lowered.rules.shared(block, Kind::Polled);
            if !rules.is_empty() {
                let body = self.needs_of_rules(rules, Site::AnyChild(block));
                let name = self.name("foresee", block);
                methods.push(self.schedule_method(&name, &code!(clock: __rt::Nanos), &body));
            }
        }
        methods
    }

    /// The needs of whichever of these siblings is active.
    fn needs_of_one(&self, states: &[NodeId], role: Role) -> Tokens {
        let arms = states.iter().filter_map(|&node| {
            let needs = self.needs(node, role);
            if needs.is_empty() {
                return None;
            }
            let pattern = if self.cx.node(node).is_block() {
                self.slot.any_of(&[node])
            } else {
                self.slot.opened(node)
            };
            Some(code!(#pattern => { #needs }))
        });
        match_some(self.slot.lane(states.first().copied(), &code!(&)), arms)
    }

    fn needs(&self, node: NodeId, role: Role) -> Tokens {
        let (declaration, table) = (self.cx.node(node), &self.lowered.rules);
        let is_checked = matches!(declaration.kind, NodeKind::Inline { check: Some(_), .. });
        let is_polled =
            declaration.hooks().update.is_some() || (is_checked && role == Role::Leader);
        let mut needs = only_if(is_polled, || code!(schedule.poll();));
        if declaration.is_typed() {
            let module = if role == Role::Leader {
                "in_machine"
            } else {
                "in_follower"
            };
            let step = self.cx.step(module, "schedule", node);
            needs.push(code!(#step(value, ctx, schedule);));
        }
        if role == Role::Leader {
            let rules = table.of(node, Kind::Polled).iter();
            let (shared, own): (Vec<usize>, Vec<usize>) =
                rules.partition(|&&rule| table.is_shared_by(rule, node));
            needs.push(self.needs_of_rules(&own, Site::State(node)));
            if !shared.is_empty() {
                let (vars, name) = (self.cx.vars(), self.name("foresee", declaration.parent));
                let (store, clock) = (
                    only_if(self.has_store, || code!(store,)),
                    self.shared_clock(node),
                );
                needs.push(code!(#vars.#name(slot, #store ctx, schedule, #clock);));
            }
        }
        if declaration.is_parallel {
            needs.extend(
                declaration
                    .children
                    .iter()
                    .map(|&region| self.needs_of_one(&[region], role)),
            );
        } else if declaration.is_block() {
            needs.push(self.needs_of_one(&declaration.children, role));
        }
        needs
    }

    /// A `_` rule that idles needs nothing. It hides the later ones for certain if only the active
    /// states decide whether it holds, and else perhaps.
    fn needs_of_rules(&self, rules: &[usize], site: Site) -> Tokens {
        let (mut needs, mut may_hide) = (Tokens::new(), false);
        for &index in rules {
            let rule = self.lowered.rule(index);
            let can_be_hidden = may_hide && rule.is_from_any();
            let applies = match site {
                Site::AnyChild(block) => self.applies(index, block),
                _ => None,
            };
            let tests = [
                applies,
                can_be_hidden.then(|| code!(!is_hidden)),
                self.in_tests(rule, site),
            ];
            let idles = self.focus(site).idles(self.cx.item, rule);
            may_hide |= idles != Condition::Never;
            let is_certain = rule.guard.is_none() && rule.after.is_none();
            let hide = if is_certain {
                code!(is_hidden = true;)
            } else {
                code!(may_be_hidden = true;)
            };
            let need = self.need(index, site, can_be_hidden);
            let need = match self.test(&idles) {
                None => hide,
                Some(_) if idles == Condition::Never => need,
                Some(idles) => code!(if #idles { #hide } else { #need }),
            };
            // A `while` rule reads its guard whatever its tests say.
            needs.push(only_if(rule.is_sustained, || code!(schedule.poll();)));
            needs.push(if tests.iter().any(Option::is_some) {
                let tests = all_of(tests);
                code!(if #tests { #need })
            } else {
                need
            });
        }
        let locals = only_if(
            may_hide,
            || code!(let (mut is_hidden, mut may_be_hidden) = (false, false);),
        );
        code!(#locals #needs)
    }

    fn need(&self, index: usize, site: Site, can_be_hidden: bool) -> Tokens {
        let (rule, time) = (self.lowered.rule(index), self.time_at(site));
        let (delay, time) = match &rule.after {
            None if rule.guard.is_some() => return code!(schedule.poll();),
            None => (code!(0), code!(0)),
            Some(delay) => (self.delay(rule, delay), code!(#time.0)),
        };
        let need = match site.node() {
            Some(node) if rule.is_sustained => {
                let streak = self.slot.streak(index, node);
                code!(__rt::Streak::schedule(#streak, #delay, schedule))
            }
            Some(node)
                if rule.after.is_some() && matches!(self.slot.clock(node), Clock::Down(_)) =>
            {
                code!(schedule.deadline(#time))
            }
            _ if rule.guard.is_some() => code!(schedule.guarded_after(#delay, #time)),
            _ if can_be_hidden => code!(schedule.after_unless(may_be_hidden, #delay, #time)),
            _ => code!(schedule.after(#delay, #time)),
        };
        if self.delay_reads_context(rule) {
            return code!(match ctx { __rt::Some(ctx) => #need, __rt::None => schedule.poll() });
        }
        code!(#need;)
    }

    fn delay_reads_context(&self, rule: &Rule) -> bool {
        let context = &self.cx.item.header.context;
        matches!(&rule.after, Some(Delay::Expr(delay)) if Mentions::of(delay).has(context))
    }
}
