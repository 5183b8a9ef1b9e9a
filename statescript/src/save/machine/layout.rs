//! What generated code says of how a machine is stored.

use super::active::AnyNotes;
use super::entry::Entry;
use super::listing::Listing;
use crate::engine::{Item, Phase, Streak};
use crate::hierarchy::Hierarchy;
use crate::replica::private::Ledger;
use crate::save::codec::Codec;
use crate::save::map::Sink;
use crate::time::Nanos;
use serde::de::MapAccess;

/// States go by their index in the state enum. A machine implements only what it has.
#[allow(unused_variables)]
pub trait Layout {
    type Item: Item;
    type Vars: Codec;

    /// What is filled in as a save is read: its fields other than the vars, which may come last.
    type Parts;

    type Notes: AnyNotes;

    const NO_PARTS: Self::Parts;
    const STATES: &'static [&'static str];
    const IS_REPLICATED: bool = false;
    const BLOCKS: Hierarchy = Hierarchy::FLAT;

    /// The clock of each `while` rule in each of its sources: its key, and that source.
    const STREAKS: &'static [(&'static str, u16)] = &[];

    fn vars(item: &Self::Item) -> &<Self::Vars as Codec>::Value;

    /// Those of a replicated machine: its own, and then one for each block.
    fn ledgers(item: &Self::Item) -> &[Ledger] {
        &[]
    }

    fn ledgers_mut(item: &mut Self::Item) -> &mut [Ledger] {
        &mut []
    }

    /// Tells `listing` all that it stores.
    fn list<S: Sink>(item: &Self::Item, listing: &mut Listing<S>) -> Result<(), S::Error>;

    /// Takes one entry, as whichever type belongs to its subject.
    fn read<'de, M: MapAccess<'de>>(
        parts: &mut Self::Parts,
        entry: &mut Entry<M>,
    ) -> Result<(), M::Error>;

    fn set_history(parts: &mut Self::Parts, block: u16, child: u16) {}

    fn set_streak(parts: &mut Self::Parts, index: usize, streak: Streak) {}

    fn set_unfinished(parts: &mut Self::Parts) {}

    /// Makes a block active, with the parameters that were read or else their defaults. Returns
    /// false if it has neither.
    fn open(
        parts: &mut Self::Parts,
        vars: &mut <Self::Vars as Codec>::Value,
        block: u16,
        elapsed: Nanos,
    ) -> bool {
        true
    }

    fn assemble(vars: <Self::Vars as Codec>::Value, parts: Self::Parts, phase: Phase)
    -> Self::Item;
}
