//! Enums whose variants are ports.

use crate::engine::Bits;

/// An enum whose unit variants are a state's event ports or subgraph ports.
///
/// Derive it: its items are hidden and may change.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an enum of ports",
    label = "used as ports here",
    note = "add `#[derive(Ports)]` to `{Self}`"
)]
pub trait Ports: Sized {
    #[doc(hidden)]
    const NAMES: &'static [&'static str];

    /// A zero for each port.
    #[doc(hidden)]
    const NO_COUNTS: Self::Counts;

    #[doc(hidden)]
    type Counts: AsRef<[u32]> + AsMut<[u32]>;

    /// The smallest set with room for them all.
    #[doc(hidden)]
    type Set: Bits;

    #[doc(hidden)]
    fn __index(self) -> usize;
}

/// The events or subgraphs of a state that declares none.
pub enum NoPorts {}

impl Ports for NoPorts {
    const NAMES: &'static [&'static str] = &[];
    const NO_COUNTS: [u32; 0] = [];
    type Counts = [u32; 0];
    type Set = ();

    #[inline]
    fn __index(self) -> usize {
        match self {}
    }
}
