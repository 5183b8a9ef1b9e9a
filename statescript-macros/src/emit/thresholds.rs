//! The sizes at which an item is expanded in another way. None of them changes what it does.

/// Building the macros with this variable set treats every item as large, so that the ordinary
/// tests can try the code for large ones.
const ALL_LARGE: bool = option_env!("STATESCRIPT_ALL_LARGE").is_some();

const fn usually(size: usize) -> usize {
    if ALL_LARGE { 1 } else { size }
}

/// Up to this many states, a graph's pass tests each in turn. With more, it looks up the active
/// ones.
pub const TESTED_IN_TURN: usize = usually(16);

/// The same for the updates that start or end something, among the states that have any.
pub const VISITED_IN_TURN: usize = 3;

/// Up to this many rooms for lazy states, going through them all is quicker than looking up the states.
pub const FEW_ROOMS: usize = usually(8);

/// Up to this many states, each of a graph's has methods of its own.
pub const ONE_BY_ONE: usize = usually(32);

/// With more, up to this many states of one type share their methods.
pub const STATES_PER_UNIT: usize = 32;

/// A rule with more sources than this is written once, as a method, and not into each of them.
pub const MOST_COPIES: usize = usually(16);

/// The most states of a simple machine, which the runtime's `for_state!` lists.
pub const MOST_SIMPLE: usize = usually(32);

/// Up to this many states, comparing a machine's tag is quicker than a jump table.
pub const COMPARED: usize = usually(3);

/// A block's hooks and rules are copied for each of its leaves, up to this many rules in all.
/// A larger block looks up its active child instead.
pub const MOST_FLATTENED: usize = usually(256);

/// The most states of a machine in one method. Borrow checking is superlinear in a method's size.
pub const STATES_PER_METHOD: usize = usually(64);

/// With more states than this a machine's tag takes two bytes anyway. Those without a value then
/// share a variant that names them, which compiles much faster.
pub const CROWDED: usize = usually(126);
