//! What a machine stores beside its slot: regions, the data of blocks, history, the clocks of
//! `while` rules and held inputs. A machine that has none of them has no store.

use super::Slot;
use super::cell::field_name;
use super::declaration::stored_traits;
use crate::code::{Splice, Tokens};
use crate::emit::context::Context;
use crate::emit::context::hidden_name;
use crate::emit::item::parts::Field;
use crate::emit::item::std_traits;
use crate::emit::tokens::ident;
use crate::emit::verify::held_type;
use crate::ir::NodeId;
use proc_macro2::Ident;

/// How many inputs a machine can hold, unless it says otherwise.
const HELD_BY_DEFAULT: usize = 4;

/// A hidden struct with the item's generics.
pub struct Record {
    pub name: Ident,
    /// Each with its value in a new machine.
    pub fields: Vec<(Field, Tokens)>,
}

impl Record {
    pub fn new(cx: &Context, name: &str, fields: Vec<(Field, Tokens)>) -> Option<Self> {
        let name = hidden_name(cx.item, name);
        (!fields.is_empty()).then_some(Self { name, fields })
    }

    fn all_fields(&self, cx: &Context) -> Vec<Field> {
        let fields = self.fields.iter().map(|(field, _)| field.clone());
        fields.chain(Field::phantom(cx)).collect()
    }

    /// The machine's field of this type, and its value in a new machine.
    pub fn as_field(&self, cx: &Context, field: &str) -> (Field, Tokens) {
        let (name, phantom) = (&self.name, cx.phantom_value());
        let names = self.fields.iter().map(|(field, _)| &field.name);
        let values = self.fields.iter().map(|(_, value)| value);
        let empty = code!(#name { #(#names: #values,)* #phantom });
        (Field::new(ident(field), cx.applied(name)), empty)
    }

    pub fn declaration(&self, cx: &Context) -> Tokens {
        let (name, lints, generics) = (&self.name, &cx.lints, &cx.item.header.generics);
        let (fields, bounds) = (self.all_fields(cx), &generics.where_clause);
        code!(#lints struct #name #generics #bounds { #(#fields,)* })
    }

    pub fn impls(&self, cx: &Context) -> Tokens {
        let fields = self.all_fields(cx);
        let derive = |which| std_traits::by_fields(cx, which, &self.name, &fields);
        stored_traits(cx).map(derive).collect()
    }
}

impl Slot<'_> {
    fn streak_name(&self, rule: usize, node: NodeId) -> Ident {
        field_name(&format!("streak{rule}"), self.cx, node)
    }

    /// A place, given `store`, as the next two are. It is `None` if the state keeps no clock there.
    pub fn stored_clock(&self, node: NodeId) -> Option<Tokens> {
        let field = clock_name(self.layout.clock_of[node]?);
        Some(code!(store.#field))
    }

    /// The child that the block was last in, as an `Option` of the state enum.
    pub fn history(&self, block: NodeId) -> Tokens {
        let field = field_name("history", self.cx, block);
        code!(store.#field)
    }

    /// The clock of a `while` rule in its source `node`.
    pub fn streak(&self, rule: usize, node: NodeId) -> Tokens {
        let field = self.streak_name(rule, node);
        code!(store.#field)
    }

    /// The type of `store.held`. Calls that name it add no error to that about an unfit input.
    pub fn held_inputs(&self) -> Tokens {
        let (runtime, input) = (&self.cx.runtime, held_type(self.cx));
        let room = self.cx.item.header.options.held.as_ref();
        let room = room.map_or(HELD_BY_DEFAULT.tokens(), Splice::tokens);
        code!(#runtime::HeldInputs<#input, { #room }>)
    }

    pub(super) fn store(&self) -> Option<Record> {
        let (cx, lowered) = (self.cx, self.lowered);
        let Context {
            runtime,
            state_enum,
            ..
        } = cx;
        let mut fields = Vec::new();
        let mut add = |name, ty, value| fields.push((Field::new(name, ty), value));
        for cell in self.cells() {
            if let Some(name) = cell.field() {
                add(name, cell.ty(), cell.vacant());
            }
        }
        for clock in 0..self.layout.clocks {
            add(
                clock_name(clock),
                code!(#runtime::Nanos),
                code!(__rt::Nanos::ZERO),
            );
        }
        for &node in &cx.states {
            if lowered.has_history(node) {
                let name = field_name("history", cx, node);
                add(
                    name,
                    code!(#runtime::Option<#state_enum>),
                    code!(__rt::None),
                );
            }
            for rule in lowered.sustained(node) {
                let name = self.streak_name(rule, node);
                add(name, code!(#runtime::Streak), code!(__rt::Streak::BROKEN));
            }
        }
        if lowered.defers() {
            add(
                ident("held"),
                self.held_inputs(),
                code!(__rt::HeldInputs::EMPTY),
            );
        }
        if lowered.runs_to_completion() {
            add(
                ident("is_unfinished"),
                code!(::core::primitive::bool),
                code!(false),
            );
        }
        Record::new(cx, "Store", fields)
    }

    /// The machine's field for the store, and its value in a new machine.
    pub fn store_field(&self) -> Option<(Field, Tokens)> {
        self.store().map(|store| store.as_field(self.cx, "__store"))
    }
}

fn clock_name(clock: usize) -> Ident {
    ident(&format!("clock{clock}"))
}
