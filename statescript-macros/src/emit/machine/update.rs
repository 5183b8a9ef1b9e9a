//! An update, or a settling pass: outermost first.

use super::dispatch::Visit;
use super::plan::{Plan, Role};
use crate::code::Tokens;
use crate::emit::tokens::{match_some, number, only_if};
use crate::ir::{NodeId, NodeKind};
use crate::lower::machine::{Clock, Kind, Site, Stage, update_order};

impl Plan<'_> {
    /// The method that an update begins with, and the others.
    pub fn updates(&self, role: Role) -> (Tokens, Tokens) {
        let visit = Visit {
            role: role.name("update"),
            parameters: code!(dt: __rt::Duration, exact: bool),
            arguments: code!(dt, exact),
            otherwise: code!(__rt::Step::Ran),
            leaf: &|node| self.update_leaf(node, role),
        };
        let (first, mut methods) = self.update_machine(role, &visit);
        for block in self.blocks() {
            methods.extend([
                self.update_block(block, role, &visit),
                self.child_methods(block, &visit),
            ]);
        }
        if role == Role::Leader {
            let blocks = self
                .blocks()
                .filter(|&block| self.lowered.puts_off_rules(block));
            methods.extend(blocks.map(|block| self.put_off_method(block)));
            for &node in &self.cx.states {
                methods.extend(self.exits_method(node));
                methods.push(self.late_method(node));
            }
        }
        (first, methods)
    }

    fn is_eager_as(&self, role: Role) -> bool {
        self.is_eager() && role == Role::Leader
    }

    fn update_machine(&self, role: Role, visit: &Visit) -> (Tokens, Tokens) {
        let name = self.name(&visit.role, None);
        let mut first = self
            .cx
            .embed()
            .hook(self.cx.item.update.as_ref(), code!(dt));
        if self.lowered.defers() && role == Role::Leader {
            first.push(code!(__rt::HeldInputs::age(&mut store.held, dt);));
        }
        let last = only_if(self.is_eager_as(role), || {
            self.eager_hooks(&self.children(None))
        });
        if first.is_empty() && last.is_empty() {
            return (self.visit_machine(&name, visit), Tokens::new());
        }
        let inner = self.name(&format!("child_{}", visit.role), None);
        let (first, states) = (
            self.unless_settling(first),
            self.call(&inner, &visit.arguments),
        );
        let not_running = self.slot.not_running();
        let body = code! {
            if let #not_running = slot { return __rt::Step::Ignored; }
            #first
            let step = #states;
            #last
            step
        };
        (
            self.step_method(&name, &visit.parameters, &body),
            self.visit_machine(&inner, visit),
        )
    }

    fn unless_settling(&self, statements: Tokens) -> Tokens {
        if statements.is_empty() || self.options().settle.is_none() {
            return statements;
        }
        code!(if !pass.is_settling { #statements })
    }

    pub fn update_hooks(&self, node: NodeId) -> Tokens {
        let declaration = self.cx.node(node);
        let own = only_if(declaration.is_typed(), || {
            let update = self.step("update", node, &code!(dt));
            code!(#update;)
        });
        let inline =
            (self.within(node, &code!(&mut))).hook(declaration.hooks().update.as_ref(), code!(dt));
        code!(#own #inline)
    }

    /// With `update_on_transition`, the hooks of whichever of these siblings is active by now.
    fn eager_hooks(&self, states: &[NodeId]) -> Tokens {
        let arms = states.iter().filter_map(|&node| {
            let pattern = if self.cx.node(node).is_block() {
                self.slot.any_of(&[node])
            } else {
                self.slot.opened(node)
            };
            let hooks = self.update_hooks(node);
            (!hooks.is_empty()).then(|| code!(#pattern => { #hooks }))
        });
        let first = states.first().copied();
        let hooks = match_some(self.slot.lane(first, &code!(&mut)), arms);
        let depth = number(self.lowered.depth(first));
        self.unless_settling(only_if(
            !hooks.is_empty(),
            || code!({ let dt = pass.time_for(#depth, dt); #hooks }),
        ))
    }

    /// The stages of a state's update in their order, given the two that differ by its kind.
    fn stages(&self, node: NodeId, role: Role, rules: &Tokens, below: &Tokens) -> Tokens {
        let stages = update_order(self.options()).map(|stage| match stage {
            Stage::Clock => self.count_time(node),
            Stage::Hooks => only_if(!self.is_eager_as(role), || {
                self.unless_settling(self.update_hooks(node))
            }),
            Stage::Rules => rules.clone(),
            Stage::Below => below.clone(),
        });
        stages.into_iter().collect()
    }

    fn count_time(&self, node: NodeId) -> Tokens {
        let count = only_if(self.slot.clock(node) == Clock::Up, || {
            let clock = self.clock_to_change(node);
            code!(__rt::Nanos::count_up(#clock, dt);)
        });
        let tick = only_if(self.cx.node(node).is_typed(), || code!(value.tick(dt);));
        code!(#count #tick)
    }

    fn update_leaf(&self, node: NodeId, role: Role) -> Tokens {
        if role == Role::Leader {
            return self.stages(node, role, &self.polled_rules(node), &self.check(node));
        }
        let nested = self.update_nested(node, &code!(exact));
        self.stages(node, role, &code!(), &nested)
    }

    /// Gives `dt` to the item that is nested in the state, if any, and does not ask for its exit.
    pub fn update_nested(&self, node: NodeId, exact: &Tokens) -> Tokens {
        only_if(self.cx.node(node).is_typed(), || {
            let index = number(node);
            let arguments = code!(dt, #exact, observer.inside(#index));
            let update = self.step("update_nested", node, &arguments);
            code!(#update;)
        })
    }

    /// Asks the leaf whether it has finished, and takes the rule for its exit.
    fn check(&self, node: NodeId) -> Tokens {
        let index = number(node);
        let (check, used_slice) = match &self.cx.node(node).kind {
            NodeKind::Typed { .. } => {
                let mut check =
                    self.step("check", node, &code!(dt, exact, observer.inside(#index)));
                if self.options().settle.is_some() {
                    let settle = self.step("settle", node, &code!(observer.inside(#index)));
                    check = code!(if pass.is_settling { #settle } else { #check });
                }
                // A nested item has used the slice in which it finishes.
                let ty = &self.cx.types.of_node(node).name;
                (check, Some(code!(exact && <#ty as __rt::State>::NESTED)))
            }
            NodeKind::Inline {
                check: Some(check), ..
            } => (self.within(node, &code!(&mut)).check(check), None),
            _ => return Tokens::new(),
        };
        let (ty, finish) = (
            self.cx.types.of_node(node).exit(),
            self.finish(node, used_slice),
        );
        code!(let exit: __rt::Option<#ty> = #check; #finish)
    }

    /// If the local `exit` is one, returns the step of its rule. `used_slice` tests whether the state
    /// took the slice `dt` to finish.
    pub fn finish(&self, node: NodeId, used_slice: Option<Tokens>) -> Tokens {
        let slice = only_if(self.finishes_with_slice(node), || match used_slice {
            Some(is_used) => code!(, if #is_used { dt } else { __rt::Duration::ZERO }),
            None => code!(, __rt::Duration::ZERO),
        });
        let rules = self.call(&self.name("finish", node), &code!(exit #slice));
        only_if(
            !self.lowered.rules.of(node, Kind::Exit).is_empty(),
            || code!(if let __rt::Some(exit) = exit { return #rules; }),
        )
    }

    fn exits_method(&self, node: NodeId) -> Option<Tokens> {
        let has_rules = !self.lowered.rules.of(node, Kind::Exit).is_empty();
        let exit = self.cx.types.get(node).filter(|_| has_rules)?.exit();
        let rules = self.exit_rules(node, Site::Finished(node), None);
        let rules = self.with_opened(node, &code!(&mut), rules);
        let body = code!(#rules __rt::Step::Ran);
        let slice = only_if(
            self.finishes_with_slice(node),
            || code!(, dt: __rt::Duration),
        );
        let parameters = code!(exit: #exit #slice);
        Some(self.step_method(&self.name("finish", node), &parameters, &body))
    }

    fn update_block(&self, block: NodeId, role: Role, visit: &Visit) -> Tokens {
        let mut rules = only_if(role == Role::Leader, || self.polled_rules(block));
        let mut below = if self.cx.node(block).is_parallel {
            self.update_regions(block, role, visit)
        } else {
            let (child, left) = (self.visit_child(block, visit), self.return_if_left(block));
            let eager = only_if(self.is_eager_as(role), || {
                self.eager_hooks(&self.cx.node(block).children)
            });
            code!(let step = #child; #left #eager)
        };
        if role == Role::Leader && self.lowered.puts_off_rules(block) {
            rules = code!(let mut put_off = u32::MAX; 'rules: { #rules });
            let overtake = self.call(&self.name("overtake", block), &code!(put_off, dt));
            // What is inside the block has had the slice, even if a rule in there has entered it anew.
            let owe = self.owe_after(block);
            below.push(code! {
                if put_off != u32::MAX {
                    #owe
                    match #overtake { __rt::Step::Unhandled => {} step => return step }
                }
            });
        }
        let stages = self.stages(block, role, &rules, &below);
        let name = self.name(&visit.role, block);
        self.leaf_method(
            &name,
            &visit.parameters,
            &self.cx.step_type(),
            &code!(#stages step),
        )
    }

    /// Notes that only the regions after this state have yet to get the slice of `advance`.
    fn owe_after(&self, state: NodeId) -> Tokens {
        let later = number(self.last_in(state) + 1);
        only_if(
            !self.owed.is_empty(),
            || code!(if exact { pass.owe(#later, dt); }),
        )
    }

    fn update_regions(&self, block: NodeId, role: Role, visit: &Visit) -> Tokens {
        let (next, left) = (self.next_region(), self.return_if_left(block));
        let regions = self.cx.node(block).children.iter().map(|&region| {
            let owe = self.owe_after(region);
            let eager = only_if(self.is_eager_as(role), || self.eager_hooks(&[region]));
            let update = self.visit_region(region, visit);
            let fence = only_if(
                self.lowered.is_tested_later(region),
                || code!(__rt::forget_tags();),
            );
            code!(#next #owe let step = #update; #left #eager #fence)
        });
        code!(#(#regions)* let step = __rt::Step::Ran;)
    }
}
