//! The outputs of a node.

use core::fmt;

/// What a port does to the nodes behind it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PortKind {
    /// It sends a message.
    Event,
    /// It sends a message when its state has finished that way.
    Exit,
    /// It owns what it starts, which ends when the port closes.
    Subgraph,
}

/// One output of a node. It displays as its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Port {
    /// The number in `node[index]`.
    pub index: usize,
    /// The word in `node.name`. The only port of an action or a join is called `then`.
    pub name: &'static str,
    /// What it does to the nodes behind it.
    pub kind: PortKind,
}

impl fmt::Display for Port {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}
