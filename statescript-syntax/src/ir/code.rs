//! Users' code, and the references to nodes that wires and rules share.

use proc_macro2::{Group, Ident, Span, TokenStream};

/// A user's expression or pattern, as written. It is never parsed: rustc and editors do that.
pub type Code = TokenStream;

/// A user's `{ .. }`, braces included.
pub type Block = Group;

/// An index into an item's nodes.
pub type NodeId = usize;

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
