//! The standard traits that an item derives.

use super::Context;
use crate::code::Tokens;
use crate::emit::tokens::ident;
use proc_macro2::Ident;
use syn::Path;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum StdTrait {
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
}

impl StdTrait {
    pub fn named(path: &Path) -> Option<Self> {
        Some(match path.segments.last()?.ident.to_string().as_str() {
            "Clone" => Self::Clone,
            "Copy" => Self::Copy,
            "Debug" => Self::Debug,
            "PartialEq" => Self::PartialEq,
            "Eq" => Self::Eq,
            "Hash" => Self::Hash,
            _ => return None,
        })
    }

    pub fn path(self) -> Tokens {
        match self {
            Self::Clone => code!(::core::clone::Clone),
            Self::Copy => code!(::core::marker::Copy),
            Self::Debug => code!(::core::fmt::Debug),
            Self::PartialEq => code!(::core::cmp::PartialEq),
            Self::Eq => code!(::core::cmp::Eq),
            Self::Hash => code!(::core::hash::Hash),
        }
    }

    /// The constant of the runtime's `Probe` that says whether a type has it.
    pub fn probe_answer(self) -> Ident {
        ident(&format!("IS_{self:?}").to_uppercase())
    }

    pub fn is_copying(self) -> bool {
        matches!(self, Self::Clone | Self::Copy)
    }
}

/// The standard traits that the item derives.
pub fn derived(cx: &Context) -> Vec<StdTrait> {
    cx.item
        .header
        .derives
        .iter()
        .filter_map(StdTrait::named)
        .collect()
}
