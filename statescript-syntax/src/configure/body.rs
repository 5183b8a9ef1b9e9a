//! An item as one build sees it.

use crate::ir::{Code, Header, Hook, Node, OnChange, Var};
use crate::tree::{Clause, Edge, Jump, Kind};
use proc_macro2::Ident;
use syn::{Attribute, Type};

pub struct Item {
    pub kind: Kind,
    pub header: Header,
    pub body: Body,
}

/// An item's statements, each sort in written order.
#[derive(Default)]
pub struct Body {
    pub vars: Vec<Var>,
    pub nodes: Vec<Declaration>,
    pub edges: Vec<Placed<Edge>>,
    pub jumps: Vec<Placed<Jump>>,
    pub input: Option<Clause<Type>>,
    pub complete: Option<Clause<Code>>,
    pub update: Option<Clause<Hook>>,
    pub pull: Option<Clause<Code>>,
    pub on_change: Option<Clause<OnChange>>,
    /// The words of the statements that could not be read. Nothing is concluded about them.
    pub unread: Vec<Ident>,
    /// Whether a statement does not even begin with a word.
    pub lost_source: bool,
    /// Whether a wire or rule could not be read.
    pub lost_target: bool,
}

pub struct Declaration {
    /// Its `parent` is an index among the declarations, and it has no `children` yet.
    pub node: Node,
    /// Whether a mistake left its parameters or ports unknown.
    pub is_broken: bool,
}

/// A statement with its docs.
pub struct Placed<T> {
    pub docs: Vec<Attribute>,
    /// The declaration in whose braces it is written.
    pub written_in: Option<usize>,
    pub statement: T,
}
