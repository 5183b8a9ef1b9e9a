//! The jumps of a machine.

use super::record::Record;
use super::{Info, Node, Target, handle};
use core::fmt;

const KEYWORD: usize = 0;
const TARGET: usize = 1;

/// One `jump` statement. It displays as `jump Keyword -> target`.
#[derive(Clone, Copy)]
pub struct Jump {
    pub(super) item: &'static Info,
    pub(super) index: usize,
}

handle!(Jump);

impl Jump {
    /// The name of its variant in `NameJump`.
    #[inline]
    #[must_use]
    pub fn keyword(self) -> &'static str {
        self.record().field(KEYWORD)
    }

    /// The state or choice that it leads to.
    #[inline]
    #[must_use]
    pub fn target(self) -> Node {
        self.entry().node().unwrap_or(self.item.node_at(0))
    }

    /// Its target, and whether it resumes it.
    #[inline]
    pub(crate) fn entry(self) -> Target {
        Target::decode(self.item, self.record().field(TARGET))
    }

    #[inline]
    fn record(self) -> Record {
        let row = self.item.first_jump_row() + self.index;
        self.item.table.record(row)
    }
}

impl fmt::Display for Jump {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "jump {} -> {}", self.keyword(), self.entry())
    }
}
