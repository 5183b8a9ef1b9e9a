//! The entries that only the save of a machine has.

pub(super) const BLOCKS: &str = "blocks";
pub(super) const KEPT: &str = "kept";
pub(super) const WHILE: &str = "while";
pub(super) const HELD: &str = "held";
