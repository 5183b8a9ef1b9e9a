//! The values of `#[keep]` states, which a machine holds beside its slot while they are not
//! active.

use super::Slot;
use super::store::Record;
use crate::code::Tokens;
use crate::emit::item::parts::Field;
use crate::emit::tokens::ident;
use crate::ir::NodeId;
use proc_macro2::Ident;

impl Slot<'_> {
    fn kept_states(&self) -> impl Iterator<Item = NodeId> {
        let states = self.cx.states.iter().copied();
        states.filter(|&node| self.is_kept(node))
    }

    pub fn is_kept(&self, node: NodeId) -> bool {
        self.cx.node(node).keep.is_some() && self.cx.node(node).is_typed()
    }

    pub fn keeps(&self) -> bool {
        self.kept_states().next().is_some()
    }

    pub(super) fn kept(&self) -> Option<Record> {
        let runtime = &self.cx.runtime;
        let fields = self.kept_states().map(|node| {
            let ty = &self.cx.types.of_node(node).name;
            let ty = code!(#runtime::Option<#runtime::Kept<#ty>>);
            (Field::new(kept_name(node), ty), code!(__rt::None))
        });
        Record::new(self.cx, "Kept", fields.collect())
    }

    /// The machine's field for the values of `#[keep]` states, and its empty value.
    pub fn kept_field(&self) -> Option<(Field, Tokens)> {
        self.kept().map(|kept| kept.as_field(self.cx, "__kept"))
    }
}

/// The field that holds a `#[keep]` state's value while it is not active.
pub fn kept_name(node: NodeId) -> Ident {
    ident(&format!("kept{node}"))
}
