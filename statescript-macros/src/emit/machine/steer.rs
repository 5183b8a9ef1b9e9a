//! Jumps and switches: the transitions that a caller forces.

use super::plan::Plan;
use super::take::Move;
use crate::code::Tokens;
use crate::emit::context::public_name;
use crate::emit::item::state_enum::{unit_enum, unit_enum_impls};
use crate::emit::tokens::{ident, number, only_if};
use crate::ir::{Jump, NodeId};
use crate::lower::machine::{Site, Transition};
use crate::names::plain;
use proc_macro2::Ident;

impl Plan<'_> {
    pub(super) fn jump_name(&self) -> Ident {
        public_name(self.cx.item, "Jump")
    }

    pub(super) fn jump_enum(&self) -> Tokens {
        let doc = format!(
            "The jump keywords of `{}`.",
            plain(&self.cx.item.header.name)
        );
        let keywords = self
            .machine
            .jumps
            .iter()
            .map(|jump| (&jump.keyword, &jump.docs[..]));
        unit_enum(self.cx, &self.jump_name(), &doc, keywords)
    }

    /// The jump enum's impls, and the machine's of `Machine`.
    pub(super) fn steering(&self) -> Tokens {
        let cx = self.cx;
        let jump = self.jump_name();
        let state = &cx.state_enum;
        let keywords: Vec<_> = self
            .machine
            .jumps
            .iter()
            .map(|jump| &jump.keyword)
            .collect();
        let texts: Vec<_> = keywords.iter().map(|keyword| plain(keyword)).collect();
        let parse = match keywords.is_empty() {
            true => code!(__rt::Err(__rt::ParseJumpError::__NONE_EXPECTED)),
            false => code! {
                match text {
                    #(#texts => __rt::Ok(Self::#keywords),)*
                    _ => __rt::Err(__rt::ParseJumpError::__expected(&[#(#texts),*])),
                }
            },
        };
        let std_traits = unit_enum_impls(&jump, keywords.iter().copied());
        let machine = cx.impl_trait(&code!(__rt::Machine));
        let jump_index = only_if(
            !keywords.is_empty(),
            || code!(#[inline] fn __jump_index(jump: #jump) -> u16 { jump as u16 }),
        );
        let is_active = only_if(self.has_blocks, || {
            let body = self.ask_active(&code!(contains(state)));
            code!(#[inline] fn __is_active(&self, state: u16) -> bool #body)
        });
        code! {
            #std_traits

            #[automatically_derived]
            impl ::core::str::FromStr for #jump {
                type Err = __rt::ParseJumpError;

                #[inline]
                fn from_str(text: &str) -> __rt::Result<Self, __rt::ParseJumpError> { #parse }
            }

            #machine {
                type Id = #state;
                type Jump = #jump;

                const STATES: &'static [#state] = &#state::ALL;

                #is_active #jump_index
            }
        }
    }

    /// The methods of `Nesting` that take a jump or a switch.
    pub(super) fn forcing(&self) -> Tokens {
        let (context, step) = (&self.cx.context_type, self.cx.step_type());
        let jump = only_if(!self.machine.jumps.is_empty(), || {
            let jump = self.whole_call("__jump", &code!(jump, hooks));
            code! {
                #[inline]
                fn __jump<__O: __rt::Observer>(
                    &mut self, ctx: &mut #context, jump: u16, hooks: __rt::Hooks, observer: __O,
                ) -> #step { #jump }
            }
        });
        if self.is_simple {
            let make = self.make_method();
            return code!(#jump #make);
        }
        let (states, switch) = (&self.cx.state_enum, self.in_item(&|| self.switch()));
        let switch = self.completed(code!({ #switch }));
        code! {
            #jump

            #[inline]
            fn __switch<__O: __rt::Observer>(
                &mut self, ctx: &mut #context, index: u16, observer: __O,
            ) -> #step {
                let state = #states::ALL[index as usize];
                #switch
            }
        }
    }

    pub(super) fn forced_transitions(&self) -> Tokens {
        let state = &self.cx.state_enum;
        let reaching = self.blocks().map(|block| {
            let (name, body) = (self.name("reach", block), self.reach(Some(block)));
            self.method(&name, &code!(state: #state), &code!(), &body)
        });
        let jump = only_if(!self.machine.jumps.is_empty(), || self.jump());
        code!(#jump #(#reaching)*)
    }

    fn jump(&self) -> Tokens {
        let jumps = &self.machine.jumps;
        let arms = jumps.iter().enumerate().map(|(index, jump)| {
            let transition = self.cx.or_stub(|| self.jump_from_anywhere(index, jump));
            let pattern = (index + 1 < jumps.len()).then(|| number(index));
            let pattern = pattern.map_or(code!(_), |index| code!(#index));
            code!(#pattern => #transition,)
        });
        let body = self.announced(code!({
            let (exit, enter) = hooks.__exit_and_enter();
            match jump { #(#arms)* }
        }));
        self.step_method(
            &ident("__jump"),
            &code!(jump: u16, hooks: __rt::Hooks),
            &body,
        )
    }

    /// It sets out from the active child of the innermost active block around its target.
    fn jump_from_anywhere(&self, index: usize, jump: &Jump) -> Tokens {
        let (index, targets) = (number(index), std::slice::from_ref(&jump.to));
        let from = |site| {
            let moving = Move {
                site,
                steps: Transition::new(self.cx.item, site, targets),
                embed: self.cx.embed(),
                owned: Vec::new(),
                block: None,
                trigger: code!(__rt::Trigger::Jump(#index)),
                hooks: (code!(exit), code!(enter)),
                rule: None,
                knows_leaf: false,
            };
            self.go(&moving, targets)
        };
        let parent = self.cx.node(jump.to.node).parent;
        let cases = self.outwards(parent).filter_map(|block| {
            let site = match self.cx.node(block).is_parallel {
                false => Site::AnyChild(Some(block)),
                true if Some(block) == parent => Site::State(jump.to.node),
                // Its regions are active with it, and the target's was asked already.
                true => return None,
            };
            let (is_active, transition) = (self.slot.is_any_active(&[block]), from(site));
            Some(code!(if #is_active #transition else))
        });
        let otherwise = from(Site::AnyChild(None));
        code!(#(#cases)* #otherwise)
    }

    /// Also takes a kept machine, which has no current state, back to its history.
    fn switch(&self) -> Tokens {
        let node = self.cx.node_of_state();
        let inside = |block: Option<NodeId>| {
            let leave = self.empty(block, &code!(__rt::Reason::Interrupted), &code!(true));
            let reach = block.map_or_else(|| self.reach(None), |block| self.call_reach(block));
            code!({
                let from = #leave;
                observer.transition(from, __rt::Some(#node), __rt::Trigger::Switch);
                #reach
                __rt::Step::Ran
            })
        };
        let mut transition = inside(None);
        if self.has_blocks {
            let scopes = self
                .blocks()
                .filter(|&block| !self.cx.node(block).is_parallel);
            let arms = scopes.map(|block| {
                let (index, switch) = (number(self.cx.state_index(block)), inside(Some(block)));
                code!(__rt::Some(#index) => #switch)
            });
            let active = self.active_states();
            transition = code!(match #active.scope_of(state as u16) { #(#arms)* _ => #transition });
        }
        self.announced(transition)
    }

    fn call_reach(&self, block: NodeId) -> Tokens {
        let reach = self.call(&self.name("reach", block), &code!(state));
        code!(#reach;)
    }

    /// Enters a state with its defaults, and in it the way to the local `state` if that is inside.
    fn enter_towards(&self, node: NodeId) -> Tokens {
        let (enter, readings) = (
            self.enter(node, None, &code!(true)),
            self.first_readings(node),
        );
        let inside = only_if(self.cx.node(node).is_block(), || self.call_reach(node));
        code!(#enter #inside #readings)
    }

    /// Statements that enter, in an empty block, the way to the local `state`, which needs no
    /// arguments.
    pub(super) fn reach(&self, block: Option<NodeId>) -> Tokens {
        let children = self.children(block).into_iter();
        let children = children.filter(|&node| !self.lowered.needs_arguments(node));
        if block.is_some_and(|block| self.cx.node(block).is_parallel) {
            children.map(|region| self.enter_towards(region)).collect()
        } else {
            self.reach_one_of(children, block)
        }
    }

    fn reach_one_of(
        &self,
        children: impl Iterator<Item = NodeId>,
        block: Option<NodeId>,
    ) -> Tokens {
        let (mut arms, mut otherwise) = (Tokens::new(), Tokens::new());
        if let Some(block) = block {
            let start = self.call(&self.name("start", block), &code!());
            otherwise = code!(let _ = #start;);
        }
        for node in children {
            let is_plain = !self.has_blocks
                && !self.has_work_on_entering(node)
                && self.first_readings(node).is_empty();
            if let Some(occupy) = is_plain.then(|| self.slot.occupy_by_name(node)).flatten() {
                let (count, node) = (self.count_entry(block), self.cx.node_of_state());
                otherwise = code!(#occupy #count observer.enter(#node););
                continue;
            }
            let [first, last] =
                [node, self.last_in(node)].map(|node| number(self.cx.state_index(node)));
            let enter = self.enter_towards(node);
            let rest = only_if(self.cx.node(node).is_block(), || code!(..=#last));
            arms.push(code!(#first #rest => { #enter }));
        }
        code!(match state as u16 { #arms _ => { #otherwise } })
    }
}
