//! Items and their statements.

use super::attribute::Attr;
use super::edge::{Edge, Jump};
use crate::extent::Extent;
use crate::ir::{self, Code, Header, Hook, NodeKind, OnChange, Var};
use proc_macro2::{Group, Ident, Span};
use syn::Type;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Graph,
    Machine,
}

pub struct Item {
    /// From its first attribute to its closing brace.
    pub extent: Extent,
    pub attributes: Vec<Attr>,
    pub kind: Kind,
    /// With nothing yet of what the attributes say.
    pub header: Header,
    /// Whether the header was read to its end. If not, the statements cannot be held against it.
    pub has_whole_header: bool,
    /// The header's generics, exit type and `where` clause.
    pub rust: Vec<Extent>,
    pub contents: Option<Contents>,
}

/// What is in the braces of an item or a state.
pub struct Contents {
    pub braces: Group,
    /// In written order. A state's hooks are among them.
    pub statements: Vec<Statement>,
}

pub struct Statement {
    /// From its first attribute to its `;` or its closing brace.
    pub extent: Extent,
    pub attributes: Vec<Attr>,
    /// Its first token after the attributes.
    pub keyword: Span,
    pub form: Form,
    /// Each expression, pattern and type that stands in it outside any brackets.
    pub rust: Vec<Extent>,
    /// Its words, if a mistake kept it from being read to its end.
    pub unread: Option<Vec<Ident>>,
}

pub enum Form {
    Node(Box<Node>),
    Edge(Box<Edge>),
    Jump(Jump),
    /// A `param` or `var`, without its docs.
    Var(Box<Var>),
    Input(Box<Type>),
    Complete(Code),
    Pull(Code),
    /// A state's hook, or the item's own `update`, with its word.
    Hook(&'static str, Hook),
    OnChange(OnChange),
    Unreadable(Guess),
}

/// What a statement that could not be read may have been.
#[derive(Clone, Copy, PartialEq)]
pub enum Guess {
    /// It does not even begin with a word.
    Anything,
    Edge,
    /// It stands among a state's hooks, and is no statement.
    Hook,
    Other,
}

/// The declaration of a state, a choice or any other node.
pub struct Node {
    /// The word that declares it.
    pub keyword: &'static str,
    pub name: Ident,
    /// `None` if they could not be read.
    pub params: Option<Vec<Param>>,
    /// A state's hooks are in `contents`, so here it has none, and the block of its `check` is empty.
    pub kind: NodeKind,
    /// What is in `state name { .. }` or `with { .. }`.
    pub contents: Option<Contents>,
}

pub struct Param {
    pub attributes: Vec<Attr>,
    pub param: ir::Param,
}
