//! Asking a machine what is active.

use super::plan::Plan;
use super::slot::index_of;
use crate::code::Tokens;
use crate::emit::item::parts::{StdBodies, Views};
use crate::emit::tokens::{match_some, number, only_if};
use crate::ir::NodeId;
use crate::names::plain;

impl Plan<'_> {
    /// The table of a machine with blocks, from which the runtime works out what is active.
    pub fn tree(&self) -> Tokens {
        let (cx, state_enum) = (self.cx, &self.cx.state_enum);
        let branches = cx.states.iter().map(|&node| {
            let parent = cx
                .node(node)
                .parent
                .map(|block| number(cx.state_index(block)));
            let parent = parent.map_or(code!(__rt::None), |parent| code!(__rt::Some(#parent)));
            let last = number(cx.state_index(self.last_in(node)));
            let needs_arguments = self.lowered.needs_arguments(node);
            let is_parallel = cx.node(node).is_parallel;
            code! {
                __rt::Branch {
                    parent: #parent, last: #last, is_parallel: #is_parallel, needs_arguments: #needs_arguments
                }
            }
        });
        only_if(
            self.has_blocks,
            || code!(impl #state_enum { const __TREE: &'static [__rt::Branch] = &[#(#branches),*]; }),
        )
    }

    /// The same table as saves and replicas read it, in any machine.
    pub fn hierarchy(&self) -> Tokens {
        let state_enum = &self.cx.state_enum;
        if self.has_blocks {
            code!(__rt::Hierarchy(#state_enum::__TREE))
        } else {
            code!(__rt::Hierarchy::FLAT)
        }
    }

    /// The `ActiveStates` of a machine with blocks, given `slot` and `store`.
    pub fn active_states(&self) -> Tokens {
        let (state_enum, leaves) = (&self.cx.state_enum, self.slot.leaves());
        code!((__rt::ActiveStates { tree: #state_enum::__TREE, leaves: #leaves }))
    }

    /// In a method of a machine with blocks, asks its `ActiveStates`.
    pub fn ask_active(&self, question: &Tokens) -> Tokens {
        let (storage, active) = (self.borrow_storage(), self.active_states());
        code!({ #storage #active.#question })
    }

    /// The items of `State` that only a machine has.
    pub fn state_items(&self) -> Tokens {
        let (tags, top) = (self.cx.tags(), self.top_index());
        let needs_arguments = self
            .needs_arguments()
            .map(|body| code!(#[inline] fn __needs_arguments(&self, state: u16) -> bool { #body }));
        code! {
            const STATE_TAGS: &'static [&'static str] = #tags;

            #[inline]
            fn __history(&self) -> __rt::Option<u16> { #top }

            #needs_arguments
        }
    }

    /// Whether a switch to the index in the local `state` needs arguments, if any does.
    fn needs_arguments(&self) -> Option<Tokens> {
        let mut barred = Vec::new();
        for &node in &self.cx.states {
            if self.lowered.needs_arguments(node) {
                barred.push(self.state_number(node));
            }
        }
        (!barred.is_empty()).then(|| match self.has_blocks {
            true => self.ask_active(&code!(needs_arguments(state))),
            false => code!(match state { #(#barred)|* => true, _ => false }),
        })
    }

    /// In a method of the machine, the active state of the top level, by its index.
    pub fn top_index(&self) -> Tokens {
        if self.has_blocks {
            return self.ask_active(&code!(top()));
        }
        index_of(&code!(Self::state(self)))
    }

    /// Whether code that has only the slot asks what is active, so that it needs `__current`.
    pub fn slot_tells_current(&self) -> bool {
        self.empties_itself() || self.options().serde.is_some()
    }

    /// The body of `state`.
    pub fn top_state(&self) -> Tokens {
        if self.has_blocks {
            self.cx.state_at(&self.top_index())
        } else if self.slot_tells_current() {
            let slot = self.slot.name();
            code!(#slot::__current(&self.__slot))
        } else {
            self.slot.current()
        }
    }

    /// In a timed machine, the time in the active state in the local `state`, given `slot` and `store`.
    pub fn time_in(&self) -> Tokens {
        let arms = self.cx.states.iter().filter_map(|&node| {
            let time = self.slot.stored_clock(node)?;
            let state = self.cx.state_variant(node);
            Some(code!(#state => #time,))
        });
        let own = self.slot.ask(None, "__time", &code!(&));
        code!(match state { #(#arms)* _ => #own })
    }

    /// In a method of a timed machine, the time in the active state of the top level.
    pub fn time_in_state(&self) -> Tokens {
        let (storage, time) = (self.borrow_storage(), self.time_in());
        code!({ #storage match Self::state(self) { __rt::Some(state) => #time, __rt::None => __rt::Nanos::ZERO } })
    }

    /// The states that have a value, with the pattern that binds it whether running or paused.
    pub fn valued_states(&self) -> impl Iterator<Item = (NodeId, Tokens)> {
        let states = self.cx.states.iter().copied();
        let states = states.filter(|&node| self.cx.node(node).has_value());
        states.map(|node| (node, self.slot.either(node, &code!(value,))))
    }

    pub fn views(&self) -> Views {
        let accessors = self.valued_states().map(|(node, pattern)| {
            let holder = self.slot.holder_in(&code!(self.0), node);
            let (shared, mutable) = match self.cx.node(node).is_typed() {
                true => (
                    code!(__rt::State::__view(&value.value, 0)),
                    code!(&mut value.value),
                ),
                false => (code!(value), code!(value)),
            };
            (
                node,
                code!(match &#holder { #pattern => __rt::Some(#shared), _ => __rt::None }),
                code!(match &mut #holder { #pattern => __rt::Some(#mutable), _ => __rt::None }),
            )
        });
        Views {
            accessors: accessors.collect(),
            ..Default::default()
        }
    }

    pub fn walk(&self) -> Option<Tokens> {
        let arms = self.cx.states.iter().filter_map(|&node| {
            let (bans, state) = (self.cx.report_bans(node), self.cx.state_variant(node));
            let inside = only_if(self.cx.node(node).is_typed(), || {
                let (index, pattern) = (number(node), self.slot.either(node, &code!(value,)));
                let lane = self.slot.lane(Some(node), &code!(&));
                code!(if let #pattern = #lane { walker.inside(#index, &value.value); })
            });
            (!bans.is_empty() || !inside.is_empty()).then(|| code!(#state => { #bans #inside }))
        });
        let own = match_some(code!(state), arms);
        let time = self.is_timed().then(|| self.time_in());
        let time = time.map_or(code!(__rt::None), |time| code!(__rt::Some(#time)));
        let (node, tags) = (self.cx.node_of_state(), self.cx.tags());
        let report = code!(walker.machine_state(#node, #tags[state as usize], #time); #own);
        let (storage, state_enum) = (self.borrow_storage(), &self.cx.state_enum);
        if !self.has_blocks {
            if own.is_empty() && !self.is_timed() && self.cx.states_come_first() {
                return None;
            }
            return Some(code!(#storage if let __rt::Some(state) = Self::state(self) { #report }));
        }
        let active = self.active_states();
        Some(code! {
            #storage
            let active = #active;
            for index in active.iter() {
                let (state, depth) = (#state_enum::ALL[index as usize], active.blocks_around(index));
                walker.descend(depth);
                #report
                walker.descend(-depth);
            }
        })
    }

    pub fn std_bodies(&self) -> StdBodies {
        let values = self.valued_states().map(|(node, pattern)| {
            let (name, value) = (
                plain(&self.cx.node(node).name),
                self.slot.value(node, &code!(&)),
            );
            let holder = self.slot.holder_in(&code!(self), node);
            code!(if let #pattern = &#holder { fields.field(#name, #value); })
        });
        let time = only_if(self.is_timed(), || {
            let time = self.time_in_state();
            code!(fields.field("time_in_state", &#time);)
        });
        let inside = only_if(
            self.has_blocks,
            || code!(fields.field("active", &__rt::Listed(|| Self::active(self)));),
        );
        StdBodies {
            debug: code!(fields.field("state", &Self::state(self)); #inside #time #(#values)*),
            comparison: None,
        }
    }
}
