//! The nodes of both kinds of item.

use super::record::Record;
use super::{Info, ItemKind, Port, PortKind, handle};
use crate::Tag;
use core::fmt;

const NAME: usize = 0;
const KIND: usize = 1;
const CODE: usize = 2;
const TAG: usize = 3;
const BANS: usize = 4;
const PARENT: usize = 5;
const CHILDREN: usize = 6;
const PARALLEL: usize = 7;
const POOL: usize = 8;

/// The index of a state's first port after the four that all states have.
pub(crate) const FIRST_OWN_PORT: usize = crate::engine::FIRST_OWN_PORT as usize;

/// The word that declares a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum NodeKind {
    /// A typed, nested or inline `state`.
    State,
    /// A state whose subgraph ports follow an expression.
    Watch,
    /// A state that fires for matching input.
    Listen,
    /// A block that runs and passes the message on.
    Action,
    /// A test that fires `true` or `false`.
    Condition,
    /// A branch point. One that works out a value has [`Node::code`], and exits.
    Choice,
    /// A state that finishes once an expression holds.
    Until,
    /// A node that fires once every wire into it has.
    Join,
}

/// One node. It displays as its name.
#[derive(Clone, Copy)]
pub struct Node {
    pub(super) item: &'static Info,
    pub(super) index: usize,
}

handle!(Node);

impl Node {
    /// Its name, without any `r#`.
    #[inline]
    #[must_use]
    pub fn name(self) -> &'static str {
        self.record().field(NAME)
    }

    /// What sort of node it is.
    #[inline]
    #[must_use]
    pub fn kind(self) -> NodeKind {
        match self.record().field(KIND) {
            "watch" => NodeKind::Watch,
            "listen" => NodeKind::Listen,
            "action" => NodeKind::Action,
            "condition" => NodeKind::Condition,
            "choice" => NodeKind::Choice,
            "until" => NodeKind::Until,
            "join" => NodeKind::Join,
            _ => NodeKind::State,
        }
    }

    /// The expression or pattern after its `=`, as written.
    #[inline]
    #[must_use]
    pub fn code(self) -> Option<&'static str> {
        self.record().optional(CODE)
    }

    /// Its `#[tag]` or else its name, if it is a node that can be active.
    #[inline]
    #[must_use]
    pub fn tag(self) -> Option<Tag> {
        match self.kind() {
            NodeKind::Action | NodeKind::Condition | NodeKind::Choice | NodeKind::Join => None,
            _ => Some(self.written_tag().unwrap_or_else(|| Tag::new(self.name()))),
        }
    }

    /// What its `#[bans]` and its type ban while it is active. Nested states list their own.
    #[inline]
    pub fn bans(self) -> impl Iterator<Item = Tag> + Clone {
        let written = self.record().indices(BANS);
        let of_type = self.item.type_of(self.index).bans;
        written
            .map(move |index| self.item.bans[index])
            .chain(of_type.iter().copied())
    }

    /// The block that it is declared in.
    #[inline]
    #[must_use]
    pub fn parent(self) -> Option<Self> {
        let index = self.record().indices(PARENT).next()?;
        Some(self.item.node_at(index))
    }

    /// The states directly inside it, if it is a block. A choice in it is not among them.
    #[inline]
    pub fn children(self) -> impl Iterator<Item = Self> + Clone {
        let indices = self.record().indices(CHILDREN);
        indices.map(move |index| self.item.node_at(index))
    }

    /// Whether it is a `#[parallel]` block, whose children are all active together.
    #[inline]
    #[must_use]
    pub fn is_parallel(self) -> bool {
        self.record().flag(PARALLEL)
    }

    /// The constant in its `#[pool(..)]`, as written.
    #[inline]
    #[must_use]
    pub fn pool(self) -> Option<&'static str> {
        self.record().optional(POOL)
    }

    /// The graph or machine that is its value.
    #[inline]
    #[must_use]
    pub fn nested(self) -> Option<&'static Info> {
        self.item.type_of(self.index).nested
    }

    /// Its output ports, in index order. In a machine only exits lead anywhere, so it lists those.
    #[inline]
    pub fn ports(self) -> impl Iterator<Item = Port> + Clone {
        use PortKind::{Event, Exit, Subgraph};

        let (events, subgraphs): (&[&str], &[&str]) = match self.kind() {
            NodeKind::Action | NodeKind::Join => (&["then"], &[]),
            NodeKind::Condition => (&["true", "false"], &[]),
            NodeKind::Choice => (&[], &[]),
            _ => (&["on_activate", "on_deactivate", "on_abort"], &["subgraph"]),
        };
        let own = self.item.type_of(self.index);
        let (own_events, own_subgraphs): (&[&str], &[&str]) = match self.kind() {
            NodeKind::Watch => (&[], &["true", "false"]),
            NodeKind::Listen => (&["Heard"], &[]),
            _ => (own.events, own.subgraphs),
        };
        let exits = match self.kind() {
            NodeKind::Until => &["Done"],
            _ => own.exits,
        };
        // The exits of a choice are numbered as those of a state are.
        let first = match self.kind() {
            NodeKind::Choice => FIRST_OWN_PORT,
            _ => 0,
        };
        let in_graph = self.item.kind() == ItemKind::Graph;
        [
            (events, Event),
            (subgraphs, Subgraph),
            (exits, Exit),
            (own_events, Event),
            (own_subgraphs, Subgraph),
            (own.variants, Subgraph),
        ]
        .into_iter()
        .flat_map(|(names, kind)| names.iter().map(move |&name| (name, kind)))
        .zip(first..)
        .map(|((name, kind), index)| Port { index, name, kind })
        .filter(move |port| in_graph || port.kind == Exit)
    }

    #[inline]
    pub(crate) fn is_block(self) -> bool {
        self.record().flag(CHILDREN)
    }

    /// Whether a wire leaves it by its name alone.
    #[inline]
    pub(crate) fn has_one_output(self) -> bool {
        matches!(self.kind(), NodeKind::Action | NodeKind::Join)
    }

    #[inline]
    pub(crate) fn written_tag(self) -> Option<Tag> {
        self.record().optional(TAG).map(Tag::new)
    }

    /// The port that a record gives by index or by name. `_` is none.
    #[inline]
    pub(super) fn port(self, key: &str) -> Option<Port> {
        self.ports().find(|port| match key.parse::<usize>() {
            Ok(index) => port.index == index,
            Err(_) => port.index >= FIRST_OWN_PORT && port.name == key,
        })
    }

    #[inline]
    fn record(self) -> Record {
        self.item.table.record(1 + self.index)
    }
}

impl fmt::Display for Node {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
