//! What the three derives read from their input.

use super::code::Code;
use proc_macro2::Ident;
use syn::{Generics, Path, Type, Variant};

/// The type that a derive is on.
pub struct Subject {
    pub name: Ident,
    pub generics: Generics,
    pub crate_path: Option<Path>,
    /// Empty for a struct.
    pub variants: Vec<Variant>,
}

/// `#[derive(State)]` and its `#[state(..)]` keys.
pub struct StateDerive {
    pub subject: Subject,
    pub exits: Option<Type>,
    pub events: Option<Type>,
    pub subgraphs: Option<Type>,
    pub input: Option<Type>,
    pub timed: bool,
    pub bans: Vec<Code>,
}
