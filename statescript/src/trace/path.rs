//! Where a node is among nested items.

use crate::Info;
use crate::info::{Node, write_joined};
use core::{fmt, iter};

/// A node, and the blocks and states that it is in. It displays as `cast.wind_up`.
#[derive(Clone, Copy)]
pub struct NodePath {
    root: &'static Info,
    /// Its place in a pre-order walk over every level. One number serves for any depth.
    position: usize,
}

impl NodePath {
    /// The outermost item: the one that was called.
    #[inline]
    #[must_use]
    pub fn root(self) -> &'static Info {
        self.root
    }

    /// The node at the end of the path.
    #[inline]
    #[must_use]
    pub fn node(self) -> Node {
        let last = self.levels().last();
        last.map_or(self.root.node_at(0), |(_, node)| node)
    }

    /// The block that the node is in, or else the state that its item is nested in.
    #[inline]
    #[must_use]
    pub fn parent(self) -> Option<Self> {
        let (first, node) = self
            .levels()
            .last()
            .map(|(at, node)| (at - node.item().size_before(node.index()), node))?;
        let level = Level {
            root: self.root,
            item: node.item(),
            first,
        };
        node.parent()
            .map(|block| level.path(block.index()))
            .or_else(|| level.owner())
    }

    /// Each node on the way, outermost first.
    #[inline]
    pub fn nodes(self) -> impl Iterator<Item = Node> + Clone {
        self.levels().flat_map(|(_, node)| {
            let outwards = iter::successors(Some(node), |node| node.parent());
            let depths = (0..outwards.clone().count()).rev();
            depths.filter_map(move |depth| outwards.clone().nth(depth))
        })
    }

    #[inline]
    #[cfg(feature = "inspector")]
    pub(crate) fn position(self) -> usize {
        self.position
    }

    /// One node of each item on the way, with its position.
    #[inline]
    fn levels(self) -> impl Iterator<Item = (usize, Node)> + Clone {
        let step_into = move |item: &'static Info, mut position: usize| {
            item.nodes().find_map(|node| {
                let start = position;
                position += 1 + item.size_below(node.index());
                (start..position)
                    .contains(&self.position)
                    .then_some((start, node))
            })
        };
        iter::successors(step_into(self.root, 0), move |&(position, node)| {
            step_into(node.nested()?, position + 1)
        })
    }
}

impl PartialEq for NodePath {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.position == other.position && self.root.is(other.root)
    }
}

impl Eq for NodePath {}

impl fmt::Display for NodePath {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_joined(f, self.nodes(), ".")
    }
}

impl fmt::Debug for NodePath {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "NodePath({self})")
    }
}

/// One item among nested items.
#[derive(Clone, Copy)]
pub(crate) struct Level {
    pub root: &'static Info,
    pub item: &'static Info,
    /// The position of the item's first node, which no other item shares.
    pub first: usize,
}

impl Level {
    #[inline]
    pub fn outermost(root: &'static Info) -> Self {
        Self {
            root,
            item: root,
            first: 0,
        }
    }

    #[inline]
    pub fn path(self, node: usize) -> NodePath {
        NodePath {
            root: self.root,
            position: self.first + self.item.size_before(node),
        }
    }

    /// The item that is nested in `node`.
    #[inline]
    pub fn inside(self, node: usize) -> Option<Self> {
        Some(Self {
            root: self.root,
            item: self.item.node_at(node).nested()?,
            first: self.path(node).position + 1,
        })
    }

    /// The state that the item is nested in.
    #[inline]
    pub fn owner(self) -> Option<NodePath> {
        Some(NodePath {
            root: self.root,
            position: self.first.checked_sub(1)?,
        })
    }
}

impl PartialEq for Level {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.first == other.first && self.root.is(other.root)
    }
}

impl Eq for Level {}
