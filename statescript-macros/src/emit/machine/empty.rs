//! The methods that leave whatever is active inside a block, or in the machine.

use super::plan::Plan;
use crate::code::Tokens;
use crate::emit::tokens::{match_some, number, only_if};
use crate::ir::NodeId;

impl Plan<'_> {
    /// Statements that leave all that is inside the state. With `knows_leaf`, `__LEAF` says what is.
    pub fn leave_inside(&self, state: NodeId, knows_leaf: bool) -> Tokens {
        let node = self.cx.node(state);
        let calls = if node.is_parallel {
            node.children
                .iter()
                .map(|&region| self.quit(region))
                .collect()
        } else if knows_leaf && node.is_block() && self.is_drained(state) {
            vec![self.call_for_leaf(&self.name("drain", state), &code!(__LEAF), &code!())]
        } else if node.is_block() {
            vec![self.empty(Some(state), &code!(__rt::Reason::Disabled), &code!(true))]
        } else {
            Vec::new()
        };
        code!(#(#calls;)*)
    }

    /// An expression that leaves whichever child of `block` is running, and gives its node.
    pub fn empty(&self, block: Option<NodeId>, reason: &Tokens, hooks: &Tokens) -> Tokens {
        let (call, node) = (
            self.empty_and_hold(block, reason, hooks),
            only_if(self.holds_value(block), || code!(.0)),
        );
        code!(#call #node)
    }

    /// Likewise, and gives it in a pair with the lane if the block `holds_value`.
    pub fn empty_and_hold(&self, block: Option<NodeId>, reason: &Tokens, hooks: &Tokens) -> Tokens {
        let hooks = self.hooks_argument(hooks);
        self.call(&self.name("empty", block), &code!(#reason, #hooks))
    }

    /// Whether code is to run between leaving a child of `block` and dropping its value.
    pub fn holds_value(&self, block: Option<NodeId>) -> bool {
        let has_value = |&node: &NodeId| self.cx.node(node).has_value();
        self.holds_any_child(block) && self.children(block).iter().any(has_value)
    }

    /// An expression that leaves a region and all inside it.
    pub fn quit(&self, region: NodeId) -> Tokens {
        self.call(&self.name("quit", region), &code!())
    }

    fn disable(&self, state: NodeId, knows_leaf: bool) -> Tokens {
        let inside = self.leave_inside(state, knows_leaf);
        let leave = self.leave(state, &code!(__rt::Reason::Disabled), &code!(true));
        code!(#inside #leave;)
    }

    /// After a panic, a region may be vacant while its block is active.
    pub fn quit_method(&self, region: NodeId) -> Tokens {
        let (place, vacant) = (
            self.slot.place(Some(region)),
            self.slot.vacant(Some(region)),
        );
        let disable = self.disable(region, false);
        let body = code!(match #place { #vacant => {} _ => { #disable } });
        self.method(&self.name("quit", region), &code!(), &code!(), &body)
    }

    /// Whether a rule of this block, or of one around it, leaves it knowing its leaf.
    pub fn is_drained(&self, block: NodeId) -> bool {
        let moves = |block: NodeId| {
            let mut rules = self.lowered.rules.all_of(block);
            rules.any(|rule| self.lowered.rule(rule).to.is_some())
        };
        self.outwards(Some(block))
            .take_while(|&block| self.is_flattened(block))
            .any(moves)
    }

    pub fn drain_method(&self, block: NodeId) -> Tokens {
        let arms = self.cx.node(block).children.iter().map(|&child| {
            let units = self.units(child).into_iter().map(number);
            let disable = self.disable(child, true);
            code!(#(#units)|* => { #disable })
        });
        let body = match_some(code!(__LEAF), arms);
        self.leaf_method(&self.name("drain", block), &code!(), &code!(), &body)
    }

    /// The method behind `empty_and_hold`.
    pub fn leave_any_child(&self, block: Option<NodeId>) -> Tokens {
        let (place, vacant) = (self.slot.place(block), self.slot.vacant(block));
        let children = self.children(block);
        let holds = self.holds_value(block);
        let with = |node: Tokens, lane: &Tokens| if holds { code!((#node, #lane)) } else { node };
        let halt = only_if(block.is_none(), || code!(#place = #vacant;));
        let working = children
            .into_iter()
            .filter(|&node| self.has_work_on_leaving(node));
        let arms = working.map(|node| {
            let (declaration, index) = (self.cx.node(node), number(node));
            let (pattern, inside) = (self.slot.any_of(&[node]), self.leave_inside(node, false));
            let leave = self.leave(node, &code!(reason), &code!(hooks));
            if !holds || !declaration.has_value() || declaration.is_block() {
                let halt = only_if(!self.vacates(node), || halt.clone());
                let left = with(code!(__rt::Some(#index)), &vacant);
                return code!(#pattern => { #inside #leave; #halt #left });
            }
            let typed = only_if(
                declaration.is_typed(),
                || code!(let value = __rt::TypedState::new(value);),
            );
            let left = self.slot.entered(node);
            code! {
                #pattern => (
                    __rt::Some(#index),
                    match #leave { __rt::Some(value) => { #typed #left } __rt::None => #vacant },
                ),
            }
        });
        let own = Tokens::from_iter(arms);
        let current = self.slot.ask(block, "__current", &code!(&));
        let count = self.count_exit_from(block, &code!(reason));
        let node = self.cx.node_of_state();
        let [nothing, left] =
            [code!(__rt::None), code!(__rt::Some(#node))].map(|it| with(it, &vacant));
        let mut body = code! {
            let current = #current;
            #halt
            match current {
                __rt::Some(state) => { #count observer.exit(#node, reason); #left }
                _ => #nothing,
            }
        };
        if !own.is_empty() {
            body = code!(match #place { #own _ => { #body } });
        }
        let hooks = self.hooks_parameter();
        self.method(
            &self.name("empty", block),
            &code!(reason: __rt::Reason, #hooks),
            &with(code!(__rt::Option<u16>), &self.slot.lane_type(block)),
            &body,
        )
    }
}
