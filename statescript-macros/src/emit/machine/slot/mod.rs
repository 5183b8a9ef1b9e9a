//! The enum that holds a machine's status, current state, value and clock in one.
//!
//! Each state has a running variant and a paused twin, so that a call needs no test of the status
//! and a machine without data takes one byte.

mod declaration;
mod tags;

use crate::analysis::Clock;
use crate::emit::context::{hidden_name, is_generic};
use crate::emit::thresholds::CROWDED;
use crate::emit::tokens::ident;
use crate::emit::{Context, fields};
use crate::ir::NodeId;
use proc_macro2::{Ident, TokenStream};

struct Variant {
    running: Ident,
    paused: Ident,
    /// The one state that it stands for, unless it has a field that says which.
    state: Option<NodeId>,
    value: Option<TokenStream>,
    has_clock: bool,
}

pub struct Slot<'a> {
    pub cx: &'a Context<'a>,
    name: Ident,
    variants: Vec<Variant>,
    /// By node.
    variant_of: Vec<usize>,
    clocks: Vec<Clock>,
}

impl Variant {
    /// Its `value` and `clock`, as in a pattern or an expression.
    fn data(&self) -> TokenStream {
        let value = self.value.as_ref().map(|_| code!(value,));
        let clock = self.has_clock.then(|| code!(clock,));
        code!(#value #clock)
    }

    /// All of its fields, likewise.
    fn fields(&self) -> TokenStream {
        let state = self.state.is_none().then(|| code!(state,));
        let data = self.data();
        code!(#state #data)
    }
}

impl<'a> Slot<'a> {
    pub fn new(cx: &'a Context<'a>, clocks: Vec<Clock>) -> Self {
        let mut variants: Vec<Variant> = Vec::new();
        let mut variant_of = vec![0; clocks.len()];
        let mut shared = [None, None];
        for &node in &cx.states {
            let value = if cx.node(node).is_typed() {
                let (runtime, ty) = (&cx.runtime, &cx.types.of_node(node).name);
                Some(code!(#runtime::Seat<#ty>))
            } else {
                cx.node(node)
                    .has_fields()
                    .then(|| fields::struct_type(cx, node))
            };
            let has_clock = clocks[node] != Clock::None;
            let shares = value.is_none() && cx.states.len() > CROWDED;
            let index = if shares {
                *shared[usize::from(has_clock)].get_or_insert(variants.len())
            } else {
                variants.len()
            };
            variant_of[node] = index;
            if index == variants.len() {
                let running = ident(&format!("Running{index}"));
                let paused = ident(&format!("Paused{index}"));
                variants.push(Variant {
                    running,
                    paused,
                    state: (!shares).then_some(node),
                    value,
                    has_clock,
                });
            }
        }
        Self {
            cx,
            name: hidden_name(cx.item, "Slot"),
            variants,
            variant_of,
            clocks,
        }
    }

    /// The values that name the item's generics. Parameters stand in for them, so that the enum's
    /// derives bound exactly what it stores.
    fn generic_values(&self) -> impl Iterator<Item = (Ident, &TokenStream)> {
        let values = self
            .variants
            .iter()
            .filter_map(|variant| Some((&variant.running, variant.value.as_ref()?)));
        values
            .filter(|(_, value)| is_generic(self.cx.item, value))
            .map(|(name, value)| (stand_in(name), value))
    }

    pub fn ty(&self) -> TokenStream {
        let name = &self.name;
        let values = self.generic_values().map(|(_, value)| value);
        code!(#name<#(#values),*>)
    }

    pub fn clock(&self, node: NodeId) -> Clock {
        self.clocks[node]
    }

    /// The user's value, from the binding `value`. `borrow` is `&` or `&mut`.
    pub fn value(&self, node: NodeId, borrow: &TokenStream) -> TokenStream {
        if self.cx.node(node).is_typed() {
            code!(#borrow value.value)
        } else {
            code!(#borrow *value)
        }
    }

    /// `Ready`, `Halted` or `Finished`.
    pub fn idle(&self, phase: &str) -> TokenStream {
        let (name, phase) = (&self.name, ident(phase));
        code!(#name::#phase)
    }

    /// The variant with the field that names the state, if it has one, and then `rest`.
    fn variant(&self, node: NodeId, is_paused: bool, rest: &TokenStream) -> TokenStream {
        let name = &self.name;
        let variant = &self.variants[self.variant_of[node]];
        let state = variant
            .state
            .is_none()
            .then(|| self.cx.state_variant(node))
            .map(|state| code!(state: #state,));
        let variant = if is_paused {
            &variant.paused
        } else {
            &variant.running
        };
        code!(#name::#variant { #state #rest })
    }

    /// A pattern for the state while it runs, which binds `fields`.
    pub fn running(&self, node: NodeId, fields: &TokenStream) -> TokenStream {
        self.variant(node, false, &code!(#fields ..))
    }

    /// A pattern for the state while it runs, which binds its `value` and `clock`.
    pub fn opened(&self, node: NodeId) -> TokenStream {
        self.variant(node, false, &self.variants[self.variant_of[node]].data())
    }

    /// A pattern for the state, running or paused.
    pub fn either(&self, node: NodeId, fields: &TokenStream) -> TokenStream {
        let running = self.running(node, fields);
        let paused = self.variant(node, true, &code!(#fields ..));
        code!(#running | #paused)
    }

    /// The state as it is entered, with the local `value` if it has one.
    pub fn entered(&self, node: NodeId) -> TokenStream {
        let value = self.cx.node(node).has_value().then(|| code!(value,));
        let clock = match self.clock(node) {
            Clock::None => None,
            Clock::Down(nanos) => Some(code!(clock: __rt::Nanos(#nanos),)),
            Clock::Up => Some(code!(clock: __rt::Nanos::ZERO,)),
        };
        self.variant(node, false, &code!(#value #clock))
    }

    /// If `node` shares a variant that has no clock: that variant, for the state in the local
    /// `state`.
    pub fn entered_by_name(&self, node: NodeId) -> Option<TokenStream> {
        let name = &self.name;
        let Variant {
            running,
            state,
            has_clock,
            ..
        } = &self.variants[self.variant_of[node]];
        (state.is_none() && !has_clock).then(|| code!(#name::#running { state }))
    }

    /// A pattern for every variant that is not running. Naming them all lets a `match` be a jump
    /// table with no range check.
    pub fn not_running(&self) -> TokenStream {
        let name = &self.name;
        let paused = self.variants.iter().map(|variant| &variant.paused);
        let phases = self.idle_phases();
        code!(#(#name::#phases)|* #(| #name::#paused { .. })*)
    }

    /// The variants without a state.
    fn idle_phases(&self) -> Vec<Ident> {
        let may_finish = self.cx.item.header.options.auto_restart.is_some();
        let phases = ["Ready", "Halted"].into_iter();
        let phases = phases.chain(may_finish.then_some("Finished"));
        phases.map(ident).collect()
    }
}

fn stand_in(variant: &Ident) -> Ident {
    ident(&format!("__{variant}"))
}
