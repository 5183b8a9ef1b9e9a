//! An item, its header and its data.

use super::code::{Code, Hook};
use super::graph::Graph;
use super::machine::Machine;
use super::node::Node;
use proc_macro2::{Ident, Span};
use syn::{Attribute, Generics, Path, Type, Visibility};

/// One `graph` or `machine`, with its `#[cfg]` attributes already resolved.
pub struct Item {
    pub header: Header,
    pub input: Option<Type>,
    /// Params and vars, in declaration order.
    pub vars: Vec<Var>,
    /// Every node, in declaration order.
    pub nodes: Vec<Node>,
    /// The item's own `update(dt) { .. }`.
    pub update: Option<Hook>,
    /// The expression of `pull`.
    pub pull: Option<Code>,
    pub body: Body,
}

pub enum Body {
    Graph(Graph),
    Machine(Machine),
}

/// What stands before the item's braces.
pub struct Header {
    pub docs: Vec<Attribute>,
    /// The paths inside every `#[derive(..)]`.
    pub derives: Vec<Path>,
    /// `allow`, `expect`, `warn`, `deny` and `forbid`.
    pub lints: Vec<Attribute>,
    /// Any other attribute, such as a derive's helper. It goes on the struct.
    pub other_attrs: Vec<Attribute>,
    pub options: Options,
    pub vis: Visibility,
    pub name: Ident,
    /// With the `where` clause.
    pub generics: Generics,
    pub context: Ident,
    /// The type behind `&mut`.
    pub context_type: Type,
    pub exit: Option<Type>,
    /// The token that a `where` clause follows, or would.
    pub before_where: Span,
    /// A span with the hygiene of `self` in the item's code, which may come from another macro.
    pub self_span: Span,
}

/// `#[graph(..)]`. A flag holds the span of its word.
#[derive(Default)]
pub struct Options {
    pub auto_start: Option<Span>,
    pub auto_restart: Option<Span>,
    pub check_first: Option<Span>,
    pub update_on_transition: Option<Span>,
    pub const_new: Option<Span>,
    pub timed: Option<Span>,
    pub serde: Option<Span>,
    pub replicated: Option<Span>,
    pub settle: Option<Span>,
    /// The constant of `held = N`.
    pub held: Option<Code>,
    pub state_enum: Option<Ident>,
    pub crate_path: Option<Path>,
}

pub struct Var {
    pub docs: Vec<Attribute>,
    pub is_param: bool,
    pub name: Ident,
    pub ty: Type,
    /// Empty if it is required.
    pub init: Code,
    /// Whether it is a param with no default, and so an argument of `new`.
    pub is_required: bool,
}
