//! What resolving had to leave out.

use crate::ir::NodeId;
use crate::sorted_set::SortedSet;

/// What earlier mistakes have hidden, so that no check reports it as missing.
#[derive(Default)]
pub struct Gaps {
    /// The nodes that are broken, or that a statement which was left out may have led to or from.
    pub nodes: SortedSet<NodeId>,
    /// Whether a statement that was left out may have been a `start`.
    pub start: bool,
    /// Whether something unreadable, or a name unlike every node, may have led to any of them.
    pub any_target: bool,
    /// Whether an `input` statement may have been unreadable.
    pub input: bool,
    /// Whether a `param` or `var` may have been unreadable.
    pub vars: bool,
}
