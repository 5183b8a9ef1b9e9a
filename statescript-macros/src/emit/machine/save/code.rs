//! The pieces that a machine's `Layout` is put together from.

/// The code for the things that a machine stores. All of it sees `slot`, `kept` and `store`.
#[derive(Default)]
pub struct Saving {
    /// Statements that tell `listing` of them.
    pub lists: Tokens,
    /// Arms for the subjects of `entry` that have a type.
    pub reads: Tokens,
    /// Arms that store a state with no value, once `entry` has been read.
    pub placings: Tokens,
    /// The type of each block's parameters, which wait in `loose` until it is known to be active.
    pub loose: Vec<Tokens>,
    /// The items of `Layout` that only some machines have.
    pub items: Tokens,
}
use crate::code::Tokens;
