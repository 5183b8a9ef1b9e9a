//! What a graph or machine is made of, as `Name::INFO` describes it.
//!
//! Every type here is a small `Copy` handle on constant data, so none of it allocates.

// The functions are `#[inline]` so that only the programs which use them compile them.

mod diagram;
pub(crate) mod edge;
mod flowchart {
    statescript_macros::__flowchart!();
}
mod handle;
mod jump;
pub(crate) mod node;
mod port;
mod record;
mod rule;
mod wire;

pub use jump::Jump;
pub use node::{Node, NodeKind};
pub use port::{Port, PortKind};
pub use record::Location;
pub use rule::{ActiveTest, Origin, Rule};
pub use wire::{Source, Target, Wire};

use crate::Tag;
use core::{fmt, iter, ptr};
use handle::handle;
use record::{Record, Table};

const NAME: usize = 0;
const KIND: usize = 1;
const REQUIRED_PARAMS: usize = 2;
const PULL: usize = 3;
const SETTLE: usize = 4;
const HELD: usize = 5;

/// What a state's type adds to its node. The macro cannot see this, so rustc fills it in.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct TypeInfo {
    pub exits: &'static [&'static str],
    pub events: &'static [&'static str],
    pub subgraphs: &'static [&'static str],
    pub variants: &'static [&'static str],
    pub bans: &'static [Tag],
    pub nested: Option<&'static Info>,
}

impl TypeInfo {
    /// A type with no ports or bans of its own.
    pub const EMPTY: Self = Self {
        exits: &[],
        events: &[],
        subgraphs: &[],
        variants: &[],
        bans: &[],
        nested: None,
    };

    #[inline]
    fn is(&self, other: &Self) -> bool {
        let own = |ty: &Self| (ty.exits, ty.events, ty.subgraphs, ty.variants, ty.bans);
        own(self) == own(other)
            && match (self.nested, other.nested) {
                (Some(a), Some(b)) => a.is(b),
                (a, b) => a.is_none() && b.is_none(),
            }
    }
}

/// Which of the two kinds of item an [`Info`] describes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ItemKind {
    /// Nodes joined by wires.
    Graph,
    /// States joined by rules.
    Machine,
}

/// The description of one graph or machine. Every generated type has one, as `Name::INFO`.
pub struct Info {
    /// The item's own record, then its nodes, its wires or rules, and its jumps.
    table: Table,
    node_count: usize,
    statement_count: usize,
    types: &'static [TypeInfo],
    bans: &'static [Tag],
    /// The number of nodes at every level.
    tree_size: usize,
}

impl Info {
    #[inline]
    #[doc(hidden)]
    #[must_use]
    pub const fn new(
        text: &'static str,
        rows: &'static [u8],
        node_count: usize,
        statement_count: usize,
        types: &'static [TypeInfo],
        bans: &'static [Tag],
    ) -> Self {
        let mut info = Self {
            table: Table { text, rows },
            node_count,
            statement_count,
            types,
            bans,
            tree_size: node_count,
        };
        let mut index = 0;
        while index < node_count && !types.is_empty() {
            info.tree_size += info.size_below(index);
            index += 1;
        }
        info
    }

    /// The same with no types and no bans, whose empty slices would cost an item time to compile.
    #[inline]
    #[doc(hidden)]
    #[must_use]
    pub const fn __plain(
        text: &'static str,
        rows: &'static [u8],
        node_count: usize,
        statement_count: usize,
    ) -> Self {
        Self::new(text, rows, node_count, statement_count, &[], &[])
    }

    /// The name of the generated type.
    #[inline]
    #[must_use]
    pub fn name(&self) -> &'static str {
        self.record().field(NAME)
    }

    /// Whether it is a graph or a machine.
    #[inline]
    #[must_use]
    pub fn kind(&self) -> ItemKind {
        match self.record().field(KIND) {
            "graph" => ItemKind::Graph,
            _ => ItemKind::Machine,
        }
    }

    /// Its doc comment.
    #[inline]
    #[must_use]
    pub fn docs(&self) -> &'static str {
        self.record().docs()
    }

    /// Where it is declared.
    #[inline]
    #[must_use]
    pub fn location(&self) -> Location {
        self.location_of(self.record())
    }

    /// The names of the params that have no default, which are the arguments of `new`.
    #[inline]
    pub fn required_params(&self) -> impl Iterator<Item = &'static str> + Clone + use<> {
        self.record().words(REQUIRED_PARAMS)
    }

    /// The expression after `pull`, as written.
    #[inline]
    #[must_use]
    pub fn pull(&self) -> Option<&'static str> {
        self.record().optional(PULL)
    }

    /// Whether it has `#[graph(settle)]`.
    #[inline]
    #[must_use]
    pub fn settles(&self) -> bool {
        self.record().flag(SETTLE)
    }

    /// The constant in `#[graph(held = ..)]`, as written.
    #[inline]
    #[must_use]
    pub fn held(&self) -> Option<&'static str> {
        self.record().optional(HELD)
    }

    /// Its nodes in declaration order, those in blocks too. [`Node::nested`] leads to other items.
    #[inline]
    pub fn nodes(&'static self) -> impl ExactSizeIterator<Item = Node> + Clone {
        (0..self.node_count).map(|index| self.node_at(index))
    }

    /// The node that has this name.
    #[inline]
    #[must_use]
    pub fn node(&'static self, name: &str) -> Option<Node> {
        self.nodes().find(|node| node.name() == name)
    }

    /// A graph's wire statements, in written order.
    #[inline]
    pub fn wires(&'static self) -> impl ExactSizeIterator<Item = Wire> + Clone {
        (0..self.statements_if(ItemKind::Graph)).map(|index| self.wire_at(index))
    }

    /// A machine's rules, in written order.
    #[inline]
    pub fn rules(&'static self) -> impl ExactSizeIterator<Item = Rule> + Clone {
        (0..self.statements_if(ItemKind::Machine)).map(|index| self.rule_at(index))
    }

    /// A machine's jumps, in written order.
    #[inline]
    pub fn jumps(&'static self) -> impl ExactSizeIterator<Item = Jump> + Clone {
        let count = self.table.len() - self.first_jump_row();
        (0..count).map(|index| self.jump_at(index))
    }

    #[inline]
    pub(crate) fn node_at(&'static self, index: usize) -> Node {
        Node { item: self, index }
    }

    #[inline]
    pub(crate) fn wire_at(&'static self, index: usize) -> Wire {
        Wire { item: self, index }
    }

    #[inline]
    pub(crate) fn rule_at(&'static self, index: usize) -> Rule {
        Rule { item: self, index }
    }

    #[inline]
    pub(crate) fn jump_at(&'static self, index: usize) -> Jump {
        Jump { item: self, index }
    }

    /// The number of nodes, at every level, that come before this one in pre-order.
    #[inline]
    pub(crate) fn size_before(&self, index: usize) -> usize {
        if self.tree_size == self.node_count {
            return index;
        }
        (0..index).map(|node| 1 + self.size_below(node)).sum()
    }

    /// The number of nodes, at every level, that are nested in this one.
    #[inline]
    pub(crate) const fn size_below(&self, index: usize) -> usize {
        match self.type_of(index).nested {
            Some(nested) => nested.tree_size,
            None => 0,
        }
    }

    #[inline]
    const fn type_of(&self, index: usize) -> &'static TypeInfo {
        match self.table.type_slot(1 + index).checked_sub(1) {
            Some(slot) => &self.types[slot],
            None => &TypeInfo::EMPTY,
        }
    }

    #[inline]
    fn record(&self) -> Record {
        self.table.record(0)
    }

    #[inline]
    fn statement(&self, index: usize) -> Record {
        self.table.record(1 + self.node_count + index)
    }

    #[inline]
    fn first_jump_row(&self) -> usize {
        1 + self.node_count + self.statement_count
    }

    #[inline]
    fn statements_if(&self, kind: ItemKind) -> usize {
        if self.kind() == kind {
            self.statement_count
        } else {
            0
        }
    }

    #[inline]
    fn location_of(&self, record: Record) -> Location {
        let file = match record.file() {
            "" => self.record().file(),
            file => file,
        };
        Location {
            file,
            line: record.line(),
        }
    }

    /// Whether both describe the same item. A `const` need not have a single address.
    #[inline]
    pub(crate) fn is(&self, other: &Self) -> bool {
        let same_types = || iter::zip(self.types, other.types).all(|(a, b)| a.is(b));
        ptr::eq(self, other) || (self.table.text == other.table.text && same_types())
    }
}

impl fmt::Debug for Info {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Info")
            .field("name", &self.name())
            .field("kind", &self.kind())
            .finish_non_exhaustive()
    }
}

/// Writes `items` with `separator` between them.
#[inline]
pub(crate) fn write_joined(
    out: &mut dyn fmt::Write,
    items: impl Iterator<Item: fmt::Display>,
    separator: &str,
) -> fmt::Result {
    for (index, item) in items.enumerate() {
        let before = if index == 0 { "" } else { separator };
        write!(out, "{before}{item}")?;
    }
    Ok(())
}
