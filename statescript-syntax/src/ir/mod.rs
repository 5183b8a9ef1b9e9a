//! An item with its names resolved to indices: what the checks read and the macros turn into Rust.

pub mod derive;
mod graph;
mod guard;
mod hierarchy;
mod machine;
mod node;
mod stub;

pub use graph::*;
pub use guard::{binds_names, first_let};
pub use hierarchy::Certainty;
pub use machine::*;
pub use node::*;

use proc_macro2::{Group, Ident, Span, TokenStream};
use syn::{Attribute, Generics, Path, Type, Visibility};

/// A user's expression or pattern, as written. It is never parsed: rustc and editors do that.
pub type Code = TokenStream;

/// A user's `{ .. }`, braces included.
pub type Block = Group;

/// An index into [`Item::nodes`].
pub type NodeId = usize;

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

/// `enter { .. }`, `update(dt) { .. }` and their like.
pub struct Hook {
    pub keyword: Span,
    /// The name that it gives its argument. It may be `_`.
    pub argument: Option<Ident>,
    pub block: Block,
}

/// A node to enter, with the arguments that were written. Those left out have defaults.
pub struct Entry {
    pub node: NodeId,
    /// The span of the node's name where it is used.
    pub span: Span,
    pub args: Vec<Code>,
    /// `block.resume` or `block.resume_deep`.
    pub resume: Option<Resume>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Resume {
    Shallow,
    Deep,
}

/// `halt`, with a value exactly when the item has an exit type.
pub struct Halt {
    pub span: Span,
    pub value: Option<Code>,
}

/// A port of a state's own type, which only rustc can look up.
pub enum OwnPort {
    /// `node.Name`, `node.Name(..)` or `node.Name { .. }`, with the pattern's group.
    Named(Ident, Option<Group>),
    /// `node[index]`, from 4 up.
    Index(usize, Span),
    /// `node._`: each exit that has nothing of its own.
    OtherExits(Span),
}
