//! The methods that leave one state.

use super::plan::Plan;
use super::slot::kept_name;
use crate::code::Tokens;
use crate::emit::context::derives::{self, StdTrait};
use crate::emit::context::fields::value_type;
use crate::emit::tokens::{number, only_if};
use crate::ir::{Destination, NodeId, Rule};
use crate::lower::machine::Kind;

/// Whether the rule has a block or arguments, which the source's value outlives.
pub fn has_code(rule: &Rule) -> bool {
    let halts_with_value =
        matches!(&rule.to, Some(Destination::Halt(halt)) if halt.value.is_some());
    let has_arguments = rule.targets().iter().any(|target| !target.args.is_empty());
    rule.to.is_some() && (rule.block.is_some() || has_arguments || halts_with_value)
}

impl Plan<'_> {
    pub fn leaving(&self) -> Tokens {
        let states = self.cx.states.iter().copied();
        let own =
            states.filter(|&node| self.has_work_on_leaving(node) && !self.is_left_in_place(node));
        let mut methods: Tokens = own.map(|node| self.leave_method(node)).collect();
        methods.push(only_if(self.empties_itself(), || {
            self.leave_any_child(None)
        }));
        for block in self.blocks() {
            if self.cx.node(block).is_parallel {
                let regions = self.cx.node(block).children.iter();
                methods.extend(regions.map(|&region| self.quit_method(region)));
            } else {
                methods.push(self.leave_any_child(Some(block)));
                methods.push(only_if(self.is_drained(block), || self.drain_method(block)));
            }
        }
        methods
    }

    pub fn has_work_on_leaving(&self, node: NodeId) -> bool {
        self.vacates(node) || self.cx.node(node).is_block() || !self.forget(node).is_empty()
    }

    /// Whether the state is taken out of its lane before its hooks run, so that one which panics
    /// cannot run twice.
    pub fn vacates(&self, node: NodeId) -> bool {
        let node = self.cx.node(node);
        let is_region = node
            .parent
            .is_some_and(|block| self.cx.node(block).is_parallel);
        node.has_value() || node.hooks().exit.is_some() || is_region
    }

    /// Whether leaving the state gives its value, as an `Option`. Else it is dropped at once, and
    /// takes no room on the caller's stack.
    pub fn gives_value(&self, node: NodeId) -> bool {
        let declaration = self.cx.node(node);
        let mut rules = self.lowered.rules.all_of(node);
        declaration.has_value()
            && (declaration.is_block()
                || self.holds_any_child(declaration.parent)
                || rules.any(|rule| has_code(self.lowered.rule(rule))))
    }

    /// Whether code runs after a child of `block` has been left that is not known by name.
    pub fn holds_any_child(&self, block: Option<NodeId>) -> bool {
        let shares_code = |kind| {
            let mut shared = self.lowered.rules.shared(block, kind).iter();
            shared.any(|&rule| has_code(self.lowered.rule(rule)))
        };
        shares_code(Kind::Polled)
            || shares_code(Kind::Input)
            || self
                .machine
                .jumps
                .iter()
                .any(|jump| !jump.to.args.is_empty())
    }

    /// What the machine notes or clears once the state has been left.
    fn forget(&self, node: NodeId) -> Tokens {
        let (declaration, lowered) = (self.cx.node(node), self.lowered);
        let mut statements = Tokens::new();
        if let Some(block) = declaration
            .parent
            .filter(|&block| lowered.has_history(block))
        {
            let (history, state) = (self.slot.history(block), self.cx.state_variant(node));
            statements.push(code!(#history = __rt::Some(#state);));
        }
        for rule in lowered.sustained(node) {
            let streak = self.slot.streak(rule, node);
            statements.push(code!(#streak = __rt::Streak::BROKEN;));
        }
        if self.notes_leaf(node) {
            let index = number(self.cx.state_index(node));
            statements.push(code!(pass.note_left(#index);));
        }
        let is_compared = |which| matches!(which, StdTrait::PartialEq | StdTrait::Hash);
        if let Some(clock) = self.slot.stored_clock(node)
            && derives::derived(self.cx).into_iter().any(is_compared)
        {
            statements.push(code!(#clock = __rt::Nanos::ZERO;));
        }
        statements
    }

    /// Whether `on_change` may be told of this state, and cannot read it from the slot.
    pub fn notes_leaf(&self, node: NodeId) -> bool {
        self.machine.on_change.is_some() && self.has_blocks && !self.cx.node(node).is_block()
    }

    /// Statements that run the state's exit hooks, for the local `reason`.
    pub fn exit_hooks(&self, node: NodeId) -> Tokens {
        let (declaration, index) = (self.cx.node(node), number(node));
        let inline = (self.within(node, &code!(&mut)))
            .hook(declaration.hooks().exit.as_ref(), code!(reason));
        let (inline, own) = self.unless_skipped(node, inline, || {
            let own = self.step("exit", node, &code!(reason, observer.inside(#index)));
            code!(#own;)
        });
        code!(#own #inline)
    }

    /// Statements that leave the state, and end with its value if it gives that.
    pub fn leave_body(&self, node: NodeId) -> Tokens {
        let (declaration, index) = (self.cx.node(node), number(node));
        let (hooks, forget) = (self.exit_hooks(node), self.forget(node));
        let hooks = code!(#hooks observer.exit(#index, reason); #forget);
        let count = self.count_exit(node, &code!(reason));
        let (place, vacant) = (self.slot.place(Some(node)), self.slot.vacant(Some(node)));
        let vacate = only_if(self.vacates(node), || code!(#place = #vacant;));
        if !declaration.has_value() {
            code!(#vacate #count #hooks)
        } else if declaration.is_block() {
            let (pattern, taken) = (self.slot.opened(node), self.slot.take(node));
            code! {
                #vacate #count #hooks
                match #taken { #pattern => __rt::Some(value), _ => __rt::None }
            }
        } else {
            self.leave_with_value(node, &count, &hooks)
        }
    }

    fn leave_method(&self, node: NodeId) -> Tokens {
        let output = match value_type(self.cx, node) {
            Some(ty) if self.gives_value(node) => code!(__rt::Option<#ty>),
            _ => code!(),
        };
        let hooks = self.hooks_parameter();
        self.method(
            &self.name("leave", node),
            &code!(reason: __rt::Reason, #hooks),
            &output,
            &self.leave_body(node),
        )
    }

    fn leave_with_value(&self, node: NodeId, count: &Tokens, hooks: &Tokens) -> Tokens {
        let is_typed = self.cx.node(node).is_typed();
        let owned = if is_typed {
            code!(taken.value)
        } else {
            code!(taken)
        };
        let [nothing, given] = [code!(__rt::None), code!(__rt::Some(#owned))]
            .map(|value| only_if(self.gives_value(node), || value));
        let catch_up = only_if(self.owed.contains(&node), || {
            let index = number(node);
            let catch_up = self.step("catch_up", node, &code!(dt, observer.inside(#index)));
            code!(if let __rt::Some(dt) = pass.owed_to(#index) { #catch_up; })
        });
        let detach = only_if(is_typed, || {
            self.tell_ledgers("detach", &code!(&value.value))
        });
        let field = kept_name(node);
        let [history, keep] = [
            code!(let history = __rt::State::__history(&value.value);),
            code! {
                if reason != __rt::Reason::Finished {
                    kept.#field = __rt::Some(__rt::Kept { value: #owned, history });
                    return #nothing;
                }
            },
        ]
        .map(|statement| only_if(self.slot.is_kept(node), || statement));
        let pattern = self.slot.running(node, &code!(value: mut taken,));
        let taken = self.slot.take(node);
        code! {
            let #pattern = #taken else { return #nothing };
            let value = &mut taken;
            #catch_up #count #detach #history #hooks #keep
            #given
        }
    }

    /// An expression that leaves the state `node`, inside which nothing is active.
    pub fn leave(&self, node: NodeId, reason: &Tokens, hooks: &Tokens) -> Tokens {
        if self.has_work_on_leaving(node) && self.is_left_in_place(node) {
            self.call_simple("__leave", node, &code!(#reason,), hooks)
        } else if self.has_work_on_leaving(node) {
            let hooks = self.hooks_argument(hooks);
            self.call(&self.name("leave", node), &code!(#reason, #hooks))
        } else {
            let (index, count) = (number(node), self.count_exit(node, reason));
            let exit = code!(observer.exit(#index, #reason));
            if count.is_empty() {
                exit
            } else {
                code!({ #count #exit })
            }
        }
    }
}
