//! An enum with a variant for each of some states, of which at most one is active.

use crate::code::Tokens;
use crate::emit::context::{Context, fields};
use crate::emit::context::{hidden_name, is_generic};
use crate::emit::thresholds::{COMPARED, CROWDED};
use crate::emit::tokens::{ident, only_if};
use crate::ir::NodeId;
use crate::lower::machine::Clock;
use crate::names::plain;
use proc_macro2::Ident;
use std::collections::HashMap;

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// The machine's own lane, which has its status too.
    Slot,
    /// The lane of this region.
    Region(NodeId),
    /// The parameters of the blocks that share a level with this one.
    Parameters(NodeId),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Comparison {
    /// The tags are explicit, and negative unless it runs. So one comparison, read as both signed
    /// and unsigned, tells all apart.
    Signed,
    /// Explicit tags would keep fields in written order, so that rustc could not pack parameters
    /// and a clock. Here the variants are only put in order, and a third state takes a second test.
    Unsigned,
}

pub struct Variant {
    pub running: Ident,
    pub paused: Ident,
    /// The one state that it stands for, unless it has a field that says which.
    pub state: Option<NodeId>,
    pub value: Option<Tokens>,
    pub has_clock: bool,
}

pub struct Cell<'a> {
    pub cx: &'a Context<'a>,
    pub role: Role,
    pub name: Ident,
    pub variants: Vec<Variant>,
    /// Each state's variant, and the clock that it keeps there.
    states: HashMap<NodeId, (usize, Clock)>,
    /// Whether it holds a typed state, whose size the macro cannot see.
    pub may_be_large: bool,
}

impl Variant {
    /// Its `value` and `clock`, as in a pattern or an expression.
    pub fn data(&self) -> Tokens {
        let value = self.value.as_ref().map(|_| code!(value,));
        let clock = self.has_clock.then(|| code!(clock,));
        code!(#value #clock)
    }

    /// All of its fields, likewise.
    pub fn fields(&self) -> Tokens {
        let state = self.state.is_none().then(|| code!(state,));
        let data = self.data();
        code!(#state #data)
    }

    /// `fields` in braces, or nothing if it has none. A unit variant is quicker to compile.
    pub fn braced(&self, fields: &Tokens) -> Tokens {
        let has_fields = self.state.is_none() || self.value.is_some() || self.has_clock;
        only_if(has_fields, || code!({ #fields }))
    }

    /// Its `name` as a pattern that binds nothing.
    pub fn ignored(&self, name: &Ident) -> Tokens {
        let rest = self.braced(&code!(..));
        code!(#name #rest)
    }

    /// The generic parameter that stands in for a value which names the item's, so that the enum's
    /// derives bound exactly what it stores.
    pub fn stand_in(&self, cx: &Context) -> Option<Ident> {
        let value = self.value.as_ref()?;
        is_generic(cx.item, value).then(|| ident(&format!("__{}", self.running)))
    }
}

/// What a clock shows as its state is entered.
pub fn first_reading(clock: Clock) -> Option<Tokens> {
    match clock {
        Clock::None => None,
        Clock::Down(nanos) => Some(code!(__rt::Nanos(#nanos))),
        Clock::Up => Some(code!(__rt::Nanos::ZERO)),
    }
}

impl<'a> Cell<'a> {
    pub fn new(cx: &'a Context<'a>, role: Role, nodes: &[NodeId], clocks: &[Clock]) -> Self {
        let (mut variants, mut states) = (Vec::new(), HashMap::new());
        let mut shared = [None, None];
        for &node in nodes {
            let declaration = cx.node(node);
            let has_data = declaration.is_block() == matches!(role, Role::Parameters(_));
            let value = fields::value_type(cx, node).filter(|_| has_data).map(|ty| {
                let runtime = &cx.runtime;
                if declaration.is_typed() {
                    code!(#runtime::TypedState<#ty>)
                } else {
                    ty
                }
            });
            let clock = clocks[node];
            let has_clock = clock != Clock::None;
            let shares = value.is_none() && nodes.len() > CROWDED;
            let (index, name) = if shares {
                let index = *shared[usize::from(has_clock)].get_or_insert(variants.len());
                (index, index.to_string())
            } else {
                (variants.len(), plain(&declaration.variant))
            };
            states.insert(node, (index, clock));
            if index == variants.len() {
                variants.push(Variant {
                    running: ident(&format!("In{name}")),
                    paused: ident(&format!("Paused{name}")),
                    state: (!shares).then_some(node),
                    value,
                    has_clock,
                });
            }
        }
        let name = match role {
            Role::Slot => "Slot".to_owned(),
            Role::Region(region) => format!("Lane{}", plain(&cx.node(region).variant)),
            Role::Parameters(block) => format!("Parameters{}", plain(&cx.node(block).variant)),
        };
        Self {
            cx,
            role,
            name: hidden_name(cx.item, &name),
            variants,
            states,
            may_be_large: nodes.iter().any(|&node| cx.node(node).is_typed()),
        }
    }

    pub fn ty(&self) -> Tokens {
        let name = &self.name;
        let generic = self.variants.iter();
        let generic = generic.filter(|variant| variant.stand_in(self.cx).is_some());
        let values = generic.map(|variant| &variant.value);
        code!(#name<#(#values),*>)
    }

    /// Its field of the store, which the slot is not in.
    pub fn field(&self) -> Option<Ident> {
        match self.role {
            Role::Slot => None,
            Role::Region(region) => Some(field_name("lane", self.cx, region)),
            Role::Parameters(block) => Some(field_name("parameters", self.cx, block)),
        }
    }

    pub fn place(&self) -> Tokens {
        self.field()
            .map_or(code!(*slot), |field| code!(store.#field))
    }

    pub fn place_in(&self, item: &Tokens) -> Tokens {
        let in_store = |field| code!(#item.__store.#field);
        self.field().map_or(code!(#item.__slot), in_store)
    }

    pub fn reference(&self, borrow: &Tokens) -> Tokens {
        let in_store = |field| code!(#borrow store.#field);
        self.field().map_or(code!(slot), in_store)
    }

    /// The variants without a state.
    pub fn idle_variants(&self) -> Vec<Ident> {
        let names: &[&str] = match self.role {
            Role::Slot if self.cx.item.header.options.auto_restart.is_some() => {
                &["Ready", "Halted", "Finished"]
            }
            Role::Slot => &["Ready", "Halted"],
            // With only one other variant, rustc would make it a fourth case, and four get a jump
            // table. Three comparisons are quicker.
            Role::Region(_) if self.variants.len() == 3 => &["Idle", "Spare"],
            _ => &["Idle"],
        };
        names.iter().map(|name| ident(name)).collect()
    }

    pub fn vacant(&self) -> Tokens {
        let name = &self.name;
        match self.role {
            Role::Slot => code!(#name::Halted),
            _ => code!(#name::Idle),
        }
    }

    pub fn variant_of(&self, node: NodeId) -> &Variant {
        &self.variants[self.states[&node].0]
    }

    /// The variant with the field that names the state, if it has one, and then `rest`.
    pub fn variant(&self, node: NodeId, is_paused: bool, rest: &Tokens) -> Tokens {
        let (name, variant) = (&self.name, self.variant_of(node));
        let state = variant.state.is_none().then(|| self.cx.state_variant(node));
        let state = state.map(|state| code!(state: #state,));
        let fields = variant.braced(&code!(#state #rest));
        let variant = if is_paused {
            &variant.paused
        } else {
            &variant.running
        };
        code!(#name::#variant #fields)
    }

    pub fn entered(&self, node: NodeId) -> Tokens {
        let value = self.variant_of(node).value.as_ref().map(|_| code!(value,));
        let clock = first_reading(self.states[&node].1).map(|time| code!(clock: #time,));
        self.variant(node, false, &code!(#value #clock))
    }

    /// Whether `__put` stores the variant. In a debug build each assignment to an enum takes its size
    /// on the stack, so one that may be large is assigned in a method that returns at once.
    pub fn is_put(&self, variant: &Variant) -> bool {
        self.may_be_large && variant.state.is_some() && variant.value.is_none()
    }

    pub fn occupy(&self, node: NodeId) -> Tokens {
        if self.is_put(self.variant_of(node)) {
            return self.put(&self.cx.state_variant(node));
        }
        let (place, entered) = (self.place(), self.entered(node));
        code!(#place = #entered;)
    }

    pub fn occupy_by_name(&self, node: NodeId) -> Option<Tokens> {
        if self.is_put(self.variant_of(node)) {
            return Some(self.put(&code!(state)));
        }
        let (name, place, variant) = (&self.name, self.place(), self.variant_of(node));
        let running = &variant.running;
        (variant.state.is_none() && !variant.has_clock)
            .then(|| code!(#place = #name::#running { state };))
    }

    pub fn put(&self, state: &Tokens) -> Tokens {
        let (name, reference) = (&self.name, self.reference(&code!(&mut)));
        code!(#name::__put(#reference, #state);)
    }

    /// How two or three states are told apart, sooner than by a jump table.
    pub fn comparison(&self) -> Option<Comparison> {
        let is_few = (2..=COMPARED).contains(&self.cx.states.len()) && !self.cx.item.has_blocks();
        let needs_packing = |variant: &Variant| {
            variant.has_clock
                && variant
                    .state
                    .is_some_and(|node| self.cx.node(node).has_fields())
        };
        is_few.then(|| match self.variants.iter().any(needs_packing) {
            true => Comparison::Unsigned,
            false => Comparison::Signed,
        })
    }

    /// In a slot that is compared, how many variants are not running. They have the lowest tags.
    pub fn idle_count(&self) -> i8 {
        (self.variants.len() + self.idle_variants().len()) as i8
    }

    /// The tag of the last state. Those of the others count up to the first.
    pub fn last_tag(&self) -> i8 {
        match self.comparison() {
            Some(Comparison::Unsigned) => self.idle_count(),
            _ => 0,
        }
    }

    pub fn tag(&self) -> Tokens {
        let name = &self.name;
        let running = self.variants.iter().map(|variant| variant.running.clone());
        let paused = self.variants.iter().map(|variant| variant.paused.clone());
        let ascending = paused.chain(self.idle_variants()).chain(running.rev());
        let arms = ascending.zip(self.last_tag() - self.idle_count()..);
        let arms = arms.map(|(variant, tag)| code!(#name::#variant { .. } => #tag,));
        code!(match slot { #(#arms)* })
    }
}

/// The field of the store that plays `role` for `node`.
pub fn field_name(role: &str, cx: &Context, node: NodeId) -> Ident {
    ident(&format!("{role}_{}", plain(&cx.node(node).name)))
}
