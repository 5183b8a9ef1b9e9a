//! A machine's storage, and the patterns and places by which its code reaches each state.
//!
//! The *slot* is the machine's own lane. Each of its leaves has a running variant and a paused
//! twin, so that a call needs no test of the status and a machine without data takes one byte.

mod cell;
mod declaration;
mod kept;
mod store;

pub use cell::Comparison;
pub use kept::kept_name;

use crate::code::Tokens;
use crate::emit::context::Context;
use crate::emit::tokens::{ident, only_if};
use crate::ir::NodeId;
use crate::layout::machine::MachineLayout;
use crate::lower::machine::{Clock, Lowered};
use cell::{Cell, Role};

/// The `Option` of a state's index, from that of the state.
pub fn index_of(state: &Tokens) -> Tokens {
    code!(match #state { __rt::Some(state) => __rt::Some(state as u16), _ => __rt::None })
}

pub struct Slot<'a> {
    pub cx: &'a Context<'a>,
    lowered: &'a Lowered<'a>,
    pub layout: MachineLayout,
    lanes: Vec<Cell<'a>>,
    /// For each level, the parameters of its blocks.
    parameters: Vec<Cell<'a>>,
}

impl<'a> Slot<'a> {
    pub fn new(cx: &'a Context<'a>, lowered: &'a Lowered<'a>) -> Self {
        let layout = MachineLayout::new(cx.item, |node| lowered.clocks[node] != Clock::None);
        let mut in_lanes = lowered.clocks.clone();
        for (node, clock) in in_lanes.iter_mut().enumerate() {
            if layout.clock_of[node].is_some() {
                *clock = Clock::None;
            }
        }
        let (mut lanes, mut parameters) = (Vec::new(), Vec::new());
        for lane in &layout.lanes {
            let role = lane.region.map_or(Role::Slot, Role::Region);
            lanes.push(Cell::new(cx, role, &lane.leaves, &in_lanes));
        }
        for blocks in &layout.levels {
            let mut valued = blocks.clone();
            valued.retain(|&block| cx.node(block).has_value());
            parameters.push(Cell::new(
                cx,
                Role::Parameters(blocks[0]),
                &valued,
                &in_lanes,
            ));
        }
        Self {
            cx,
            lowered,
            lanes,
            parameters,
            layout,
        }
    }

    fn lane_of(&self, node: NodeId) -> &Cell<'a> {
        &self.lanes[self.layout.lane_of[node]]
    }

    /// The lane of the children of a block that is not parallel, or of the machine's.
    fn lane_in(&self, block: Option<NodeId>) -> &Cell<'a> {
        block.map_or(&self.lanes[0], |block| self.lane_of(block))
    }

    /// Where the state's value is, if it has one.
    fn holder_of(&self, node: NodeId) -> &Cell<'a> {
        if self.cx.node(node).is_block() {
            &self.parameters[self.layout.level_of[node]]
        } else {
            self.lane_of(node)
        }
    }

    pub fn name(&self) -> &proc_macro2::Ident {
        &self.lanes[0].name
    }

    pub fn ty(&self) -> Tokens {
        self.lanes[0].ty()
    }

    pub fn lane_type(&self, block: Option<NodeId>) -> Tokens {
        self.lane_in(block).ty()
    }

    pub fn clock(&self, node: NodeId) -> Clock {
        self.lowered.clocks[node]
    }

    /// `Ready`, `Halted` or `Finished`.
    pub fn idle(&self, phase: &str) -> Tokens {
        let (name, phase) = (&self.lanes[0].name, ident(phase));
        code!(#name::#phase)
    }

    /// In a method of the machine, its `Phase`.
    pub fn phase(&self) -> Tokens {
        self.lanes[0].phase(&code!(self.__slot))
    }

    /// Likewise, the `Option` of its leaf.
    pub fn current(&self) -> Tokens {
        self.lanes[0].current(&code!(self.__slot))
    }

    /// Likewise, what pauses or resumes it when the local `paused` says that it is to change.
    pub fn change_pause(&self) -> Tokens {
        match self.lanes[0].pauses_alone() {
            true => code!(self.__slot.__set_paused(paused)),
            false => self.lanes[0].swap_for_twin(&code!(self.__slot)),
        }
    }

    /// The value of a lane with nothing active in it.
    pub fn vacant(&self, block: Option<NodeId>) -> Tokens {
        self.lane_in(block).vacant()
    }

    /// The lane as a place, given the references `slot` and `store`.
    pub fn place(&self, block: Option<NodeId>) -> Tokens {
        self.lane_in(block).place()
    }

    /// A reference to the lane, likewise. `borrow` is `&` or `&mut`.
    pub fn lane(&self, block: Option<NodeId>, borrow: &Tokens) -> Tokens {
        self.lane_in(block).reference(borrow)
    }

    /// Calls one of the lane's own methods.
    pub fn ask(&self, block: Option<NodeId>, method: &str, borrow: &Tokens) -> Tokens {
        let (lane, method) = (self.lane_in(block), ident(method));
        let (name, reference) = (&lane.name, lane.reference(borrow));
        code!(#name::#method(#reference))
    }

    /// The place that holds the state's value, in the machine `item`.
    pub fn holder_in(&self, item: &Tokens, node: NodeId) -> Tokens {
        self.holder_of(node).place_in(item)
    }

    /// The place that holds the state's value, given `slot` and `store`.
    pub fn holder(&self, node: NodeId) -> Tokens {
        self.holder_of(node).place()
    }

    /// An expression that empties that place, and gives what it held.
    pub fn take(&self, node: NodeId) -> Tokens {
        let holder = self.holder_of(node);
        let (name, reference) = (&holder.name, holder.reference(&code!(&mut)));
        if holder.may_be_large {
            return code!(#name::__take(#reference));
        }
        let vacant = holder.vacant();
        code!(__rt::replace(#reference, #vacant))
    }

    /// The user's value. A leaf's is in the binding `value`. `borrow` is `&` or `&mut`.
    pub fn value(&self, node: NodeId, borrow: &Tokens) -> Tokens {
        if self.cx.node(node).is_typed() {
            code!(#borrow value.value)
        } else {
            code!(#borrow *value)
        }
    }

    /// The parameters of a block that is active.
    pub fn block_value(&self, block: NodeId, borrow: &Tokens) -> Tokens {
        let (place, pattern) = (self.holder(block), self.running(block, &code!(value,)));
        code!((match #borrow #place { #pattern => value, _ => __rt::absent() }))
    }

    /// A pattern of the state's holder while it runs, which binds `fields`.
    pub fn running(&self, node: NodeId, fields: &Tokens) -> Tokens {
        self.holder_of(node)
            .variant(node, false, &code!(#fields ..))
    }

    /// Likewise, which binds its `value` and a leaf's `clock`.
    pub fn opened(&self, node: NodeId) -> Tokens {
        let holder = self.holder_of(node);
        holder.variant(node, false, &holder.variant_of(node).data())
    }

    /// Likewise, running or paused.
    pub fn either(&self, node: NodeId, fields: &Tokens) -> Tokens {
        let running = self.running(node, fields);
        let holder = self.holder_of(node);
        let paused = only_if(holder.role == Role::Slot, || {
            let paused = holder.variant(node, true, &code!(#fields ..));
            code!(| #paused)
        });
        code!(#running #paused)
    }

    /// A pattern of the states' lane that matches while one of them runs.
    pub fn any_of(&self, states: &[NodeId]) -> Tokens {
        let leaves = states.iter().flat_map(|&state| self.leaves_in(state));
        let patterns = leaves.map(|leaf| self.lane_of(leaf).variant(leaf, false, &code!(..)));
        code!(#(#patterns)|*)
    }

    /// The leaves of the state's own lane that it is or holds.
    pub fn leaves_in(&self, state: NodeId) -> Vec<NodeId> {
        let node = self.cx.node(state);
        if node.is_parallel || !node.is_block() {
            return vec![state];
        }
        let children = node.children.iter();
        children.flat_map(|&child| self.leaves_in(child)).collect()
    }

    /// Whether one of the states runs. They are of one lane.
    pub fn is_any_active(&self, states: &[NodeId]) -> Tokens {
        let (place, pattern) = (self.place(Some(states[0])), self.any_of(states));
        code!((match #place { #pattern => true, _ => false }))
    }

    /// The value of the state's holder as it is entered, with the local `value` if it has one.
    pub fn entered(&self, node: NodeId) -> Tokens {
        self.holder_of(node).entered(node)
    }

    /// Statements that store a state as it is entered, with the local `value` if it has one.
    pub fn occupy(&self, node: NodeId) -> Tokens {
        let declaration = self.cx.node(node);
        let has_parameters = declaration.is_block() && declaration.has_value();
        let parameters = only_if(has_parameters, || self.holder_of(node).occupy(node));
        let clock = self
            .stored_clock(node)
            .zip(cell::first_reading(self.clock(node)));
        let clock = clock.map(|(clock, time)| code!(#clock = #time;));
        let is_in_lane = declaration.is_parallel || !declaration.is_block();
        let tag = only_if(is_in_lane, || self.lane_of(node).occupy(node));
        code!(#parameters #clock #tag)
    }

    /// If the leaf can be stored by a call that is the same for others: that call, for the state in
    /// the local `state`.
    pub fn occupy_by_name(&self, node: NodeId) -> Option<Tokens> {
        self.lane_of(node).occupy_by_name(node)
    }

    /// In a slot that may be large, the call that stores the state at `index`, which has no value.
    pub fn put_by_index(&self, index: &Tokens) -> Option<Tokens> {
        let (slot, states) = (&self.lanes[0], &self.cx.state_enum);
        (slot.may_be_large).then(|| slot.put(&code!(#states::ALL[#index as usize])))
    }

    /// A pattern for every variant of the slot that is not running. Naming them all lets a `match`
    /// be a jump table with no range check.
    pub fn not_running(&self) -> Tokens {
        let slot = &self.lanes[0];
        let (name, phases) = (&slot.name, slot.idle_variants());
        let paused = slot.variants.iter().map(|it| it.ignored(&it.paused));
        code!(#(#name::#phases)|* #(| #name::#paused)*)
    }

    /// Whether some of the lane's states share a variant. Its field could then name any state, as far
    /// as rustc knows.
    pub fn shares_variants(&self, block: Option<NodeId>) -> bool {
        let mut variants = self.lane_in(block).variants.iter();
        variants.any(|variant| variant.state.is_none())
    }

    /// If the local `slot` is compared: how, its tag, and that of the second state.
    pub fn compared(&self) -> Option<(Comparison, Tokens, i8)> {
        let slot = &self.lanes[0];
        let comparison = slot.comparison()?;
        let second = slot.last_tag() + slot.variants.len() as i8 - 2;
        Some((comparison, slot.tag(), second))
    }

    /// The state's clock as a place: in `store`, or else behind the binding `clock`.
    pub fn time(&self, node: NodeId) -> Tokens {
        self.stored_clock(node).unwrap_or_else(|| code!((*clock)))
    }

    /// Whether the state's variant of its lane has a `clock`.
    pub fn has_clock_in_lane(&self, node: NodeId) -> bool {
        self.clock(node) != Clock::None && self.layout.clock_of[node].is_none()
    }

    /// The `Option` of the index of a lane's leaf among the states, given `slot` and `store`.
    pub fn leaf_index(&self, block: Option<NodeId>) -> Tokens {
        index_of(&self.ask(block, "__current", &code!(&)))
    }

    /// Each lane's leaf by its index among the states, given `slot` and `store`.
    pub fn leaves(&self) -> Tokens {
        let lanes = self.layout.lanes.iter();
        let leaves = lanes.map(|lane| self.leaf_index(lane.region));
        code!([#(#leaves),*])
    }

    fn cells(&self) -> impl Iterator<Item = &Cell<'a>> {
        let parameters = self.parameters.iter();
        (self.lanes.iter()).chain(parameters.filter(|cell| !cell.variants.is_empty()))
    }

    pub fn declarations(&self) -> Tokens {
        let cells = self.cells().map(Cell::declaration);
        let structs = self.structs().map(|it| it.declaration(self.cx));
        cells.chain(structs).collect()
    }

    /// `has_current` says whether each lane has `__current`.
    pub fn impls(&self, has_current: bool) -> Tokens {
        let cells = self.cells().map(|cell| cell.impls(has_current));
        cells
            .chain(self.structs().map(|it| it.impls(self.cx)))
            .collect()
    }

    fn structs(&self) -> impl Iterator<Item = store::Record> {
        self.kept().into_iter().chain(self.store())
    }
}
