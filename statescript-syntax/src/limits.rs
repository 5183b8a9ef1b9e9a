//! The sizes past which the macros refuse an input.

/// Nodes in one graph or machine.
pub const NODES: usize = 4096;

/// Blocks inside one another.
pub const BLOCK_DEPTH: usize = 32;

/// Variants of an enum whose variants are ports. A set of them is one `u64`.
pub const PORTS_PER_ENUM: usize = 64;

/// Distinct `cfg` predicates in one item. Each costs one of rustc's 128 levels of expansion.
pub const CFG_PREDICATES: usize = 64;

/// Errors for one item. Suggestions compare names pairwise, so this also bounds their work.
pub const ERRORS: usize = 50;
