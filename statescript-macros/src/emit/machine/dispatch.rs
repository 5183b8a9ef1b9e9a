//! Finding the active states, for a call that does something else in each.

use super::plan::Plan;
use super::slot::Comparison;
use crate::code::Tokens;
use crate::emit::thresholds::{MOST_FLATTENED, STATES_PER_METHOD};
use crate::emit::tokens::{ident, match_some, number, only_if};
use crate::ir::NodeId;
use proc_macro2::Ident;

/// A pass over the active states. Each block has a method of the `role` that handles it as a whole.
pub struct Visit<'a> {
    pub role: String,
    pub parameters: Tokens,
    pub arguments: Tokens,
    /// The step when no rule is taken.
    pub otherwise: Tokens,
    /// Statements for a leaf, with its `value` and `clock` bound.
    pub leaf: &'a dyn Fn(NodeId) -> Tokens,
}

impl Plan<'_> {
    /// Whether the block's methods are compiled for each of its leaves, and so need no dispatch.
    pub fn is_flattened(&self, block: NodeId) -> bool {
        let rules = self.lowered.rules.all_of(block).count();
        !self.cx.node(block).is_parallel
            && self.slot.leaves_in(block).len() * (rules + 1) <= MOST_FLATTENED
            && self.cx.node(block).children.len() <= STATES_PER_METHOD
    }

    /// The values of `__LEAF` in a state: leaves, and the blocks that find their own child.
    pub fn units(&self, state: NodeId) -> Vec<NodeId> {
        let children = &self.cx.node(state).children;
        if children.is_empty() || !self.is_flattened(state) {
            return vec![state];
        }
        children
            .iter()
            .flat_map(|&child| self.units(child))
            .collect()
    }

    /// Declares the method `name`, which visits whichever of the machine's states is active.
    pub fn visit_machine(&self, name: &Ident, visit: &Visit) -> Tokens {
        let idle = code!({
            __rt::seldom();
            return __rt::Step::Ignored;
        });
        let Some((comparison, tag, second)) = self.slot.compared() else {
            let not_running = self.slot.not_running();
            let idle = code!(#not_running => #idle);
            return self.by_match(name, &self.children(None), visit, idle);
        };
        let mut arms = self.cx.states.iter().map(|&node| {
            let (pattern, arm) = (self.slot.opened(node), (visit.leaf)(node));
            code!(if let #pattern = slot { #arm })
        });
        let (first, otherwise) = (arms.next(), &visit.otherwise);
        // Each test is against this one tag, so that the processor compares once.
        let unsigned = second.unsigned_abs();
        let tests = match comparison {
            Comparison::Signed => code! {
                if tag as u8 > #unsigned { if tag > #second { #first } else #idle } #(else #arms)*
            },
            Comparison::Unsigned => {
                code!(if tag as u8 > #unsigned { #first } #(else #arms)* else #idle)
            }
        };
        let body = code!(let tag = #tag; #tests #otherwise);
        self.step_method(name, &visit.parameters, &body)
    }

    /// Declares the method `name`, which visits whichever of `states` is active.
    pub fn visit_one_of(&self, name: &Ident, states: &[NodeId], visit: &Visit) -> Tokens {
        self.by_match(name, states, visit, code!(_ => {}))
    }

    /// In as many methods as it takes. Each passes on to the next what it does not match, and the
    /// optimiser joins them again.
    fn by_match(&self, name: &Ident, states: &[NodeId], visit: &Visit, idle: Tokens) -> Tokens {
        let (mut arms, mut resting) = (Vec::new(), Vec::new());
        for &state in states {
            if self.cx.node(state).is_block() {
                arms.extend(self.units(state).into_iter().map(|unit| {
                    let (pattern, leaf) = (self.slot.any_of(&[unit]), number(unit));
                    let call = self.visit_block(state, &code!(#leaf), visit);
                    (code!(#pattern => return #call,), false)
                }));
                continue;
            }
            let arm = (visit.leaf)(state);
            if arm.is_empty() {
                resting.push(self.slot.running(state, &code!()));
            } else {
                let pattern = self.slot.opened(state);
                arms.push((code!(#pattern => { #arm }), true));
            }
        }
        let parts: Vec<_> = arms.chunks(STATES_PER_METHOD).collect();
        let needs_wildcard = parts.len() > 1
            || states.len() > STATES_PER_METHOD
            || self.slot.shares_variants(states.first().copied());
        let may_rest = needs_wildcard || !resting.is_empty();
        let resting = if needs_wildcard {
            code!(#idle _ => {})
        } else {
            let resting = only_if(!resting.is_empty(), || code!(#(#resting)|* => {}));
            code!(#resting #idle)
        };
        let lane = self.slot.lane(states.first().copied(), &code!(&mut));
        let is_inner = states
            .iter()
            .any(|&state| self.cx.node(state).parent.is_some());
        let part_name = |part: usize| match part {
            0 => name.clone(),
            _ => ident(&format!("__{part}{name}")),
        };
        let methods = (0..parts.len().max(1)).map(|part| {
            let arms = parts.get(part).copied().unwrap_or_default();
            let rest = if part + 1 < parts.len() {
                let next = self.call(&part_name(part + 1), &visit.arguments);
                code!(_ => return #next,)
            } else {
                resting.clone()
            };
            // If every arm returns, rustc would warn of what follows them.
            let goes_on = arms.iter().any(|(_, goes_on)| *goes_on)
                || (part + 1 >= parts.len() && (may_rest || is_inner));
            let otherwise = only_if(goes_on, || visit.otherwise.clone());
            let arms = arms.iter().map(|(arm, _)| arm);
            let body = code!(match #lane { #(#arms)* #rest } #otherwise);
            self.step_method(&part_name(part), &visit.parameters, &body)
        });
        methods.collect()
    }

    fn visit_block(&self, block: NodeId, leaf: &Tokens, visit: &Visit) -> Tokens {
        self.call_for_leaf(&self.name(&visit.role, block), leaf, &visit.arguments)
    }

    /// The methods that visit the active child of a block that is not parallel, or each region of
    /// one that is.
    pub fn child_methods(&self, block: NodeId, visit: &Visit) -> Tokens {
        let children = &self.cx.node(block).children;
        if self.cx.node(block).is_parallel {
            let region = |&region: &NodeId| {
                self.visit_one_of(&self.region_name(region, visit), &[region], visit)
            };
            return children.iter().map(region).collect();
        }
        let name = self.children_name(block, visit);
        if !self.is_flattened(block) {
            return self.visit_one_of(&name, children, visit);
        }
        let lane = self.slot.lane(Some(block), &code!(&mut));
        let arms = children.iter().filter_map(|&child| {
            let units = self.units(child).into_iter().map(number);
            if self.cx.node(child).is_block() {
                let call = self.visit_block(child, &code!(__LEAF), visit);
                return Some(code!(#(#units)|* => return #call,));
            }
            let (pattern, arm) = (self.slot.opened(child), (visit.leaf)(child));
            (!arm.is_empty()).then(|| code!(#(#units)|* => if let #pattern = #lane { #arm },))
        });
        let (arms, otherwise) = (match_some(code!(__LEAF), arms), &visit.otherwise);
        self.leaf_method(
            &name,
            &visit.parameters,
            &self.cx.step_type(),
            &code!(#arms #otherwise),
        )
    }

    fn children_name(&self, block: NodeId, visit: &Visit) -> Ident {
        self.name(&format!("child_{}", visit.role), block)
    }

    fn region_name(&self, region: NodeId, visit: &Visit) -> Ident {
        self.name(&format!("region_{}", visit.role), region)
    }

    /// In a block's own method, an expression that visits its active child and gives the step.
    pub fn visit_child(&self, block: NodeId, visit: &Visit) -> Tokens {
        let name = self.children_name(block, visit);
        if self.is_flattened(block) {
            self.call_for_leaf(&name, &code!(__LEAF), &visit.arguments)
        } else {
            self.call(&name, &visit.arguments)
        }
    }

    pub fn visit_region(&self, region: NodeId, visit: &Visit) -> Tokens {
        self.call(&self.region_name(region, visit), &visit.arguments)
    }

    /// Returns the local `step` if a rule from inside the block has left it.
    pub fn return_if_left(&self, block: NodeId) -> Tokens {
        let depth = number(self.lowered.depth(Some(block)));
        only_if(
            self.lowered.must_know_if_left(block),
            || code!(if pass.has_left(#depth) { return step; }),
        )
    }

    /// Comes before each region of a block, as `has_left` asks about the latest one only.
    pub fn next_region(&self) -> Tokens {
        only_if(self.has_pass, || code!(pass.next_region();))
    }
}
