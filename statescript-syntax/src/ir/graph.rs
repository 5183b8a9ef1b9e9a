//! The wires of a `graph`.

use super::code::{Block, Code, Entry, Halt, NodeId, OwnPort};
use proc_macro2::Span;
use syn::Attribute;

pub struct Graph {
    /// In written order.
    pub wires: Vec<Wire>,
    /// Present exactly when the item has an exit type.
    pub complete: Option<Code>,
}

/// One statement: a source, its targets in written order, and a block that runs before them.
pub struct Wire {
    pub docs: Vec<Attribute>,
    /// The span of the statement's first token.
    pub span: Span,
    pub source: Source,
    pub targets: Vec<Target>,
    pub block: Option<Block>,
}

pub enum Source {
    Start,
    Node(NodeId, Outlet),
}

/// An output port. An index that the macro can look up itself has become its name.
pub enum Outlet {
    /// An action's only output.
    Next,
    /// A condition's `true` or `false`.
    Branch(bool),
    OnActivate,
    /// With the pattern of the reasons that it fires for.
    OnDeactivate(Option<Code>),
    OnAbort,
    Subgraph,
    /// A watch's `true` or `false`.
    Watched(bool),
    /// A listener's `Heard`.
    Heard,
    /// A port of a typed state, or an exit of an inline state.
    Own(OwnPort),
}

pub enum Target {
    Enter(Entry),
    Restart(Entry),
    Abort(NodeId, Span),
    Halt(Halt),
}
