//! The save of a machine.

use super::codec::Codec;
use super::item::{self, FORMAT, STATES, STATUS, VARS, unknown_state};
use super::map::{Map, ReadMap, Sink, WriteMap, next_key};
use super::record::next_field;
use super::state::Misplaced;
use crate::engine::{Item, Phase, position};
use crate::formats;
use crate::replica::private::Ledger;
use core::marker::PhantomData;
use serde::de::{self, DeserializeSeed, MapAccess};
use serde::{Deserializer, Serialize, Serializer, ser};

const KEPT: &str = "kept";
const SYNC: &str = "sync";

/// How a machine is stored. States go by their index in its state enum.
pub trait Layout {
    type Item: Item;
    type Vars: Codec;
    type Slot;
    type Kept;

    const STATES: &'static [&'static str];
    const NOTHING_KEPT: Self::Kept;

    fn vars(item: &Self::Item) -> &<Self::Vars as Codec>::Value;

    /// What it has counted, if it is replicated.
    fn ledger(_: &Self::Item) -> Option<Ledger> {
        None
    }

    fn check_current(item: &Self::Item) -> Result<(), Misplaced>;

    fn write_current<S: Sink>(item: &Self::Item, sink: &mut S) -> Result<(), S::Error>;

    /// Reads the map's next value, and gives the slot in which that state is running.
    fn read_current<'de, M: MapAccess<'de>>(
        state: usize,
        map: &mut M,
    ) -> Result<Self::Slot, M::Error>;

    fn write_kept<S: Sink>(item: &Self::Item, sink: &mut S) -> Result<(), S::Error>;

    fn read_kept<'de, M: MapAccess<'de>>(
        kept: &mut Self::Kept,
        state: usize,
        map: &mut M,
    ) -> Result<(), M::Error>;

    fn is_kept(kept: &Self::Kept, state: usize) -> bool;

    /// The slot of a phase in which no state is current.
    fn idle(phase: Phase) -> Self::Slot;

    fn assemble(
        vars: <Self::Vars as Codec>::Value,
        slot: Self::Slot,
        is_paused: bool,
        kept: Self::Kept,
        ledger: Ledger,
    ) -> Self::Item;
}

/// A follower's nested item may have finished, since it waits for the server to leave the state.
fn check<L: Layout>(item: &L::Item) -> Result<(), Misplaced> {
    match L::ledger(item) {
        Some(ledger) if ledger.follows() => Ok(()),
        _ => L::check_current(item),
    }
}

pub fn save<L: Layout, S: Serializer>(item: &L::Item, serializer: S) -> Result<S::Ok, S::Error> {
    formats::check::<S::Error>().map_err(ser::Error::custom)?;
    check::<L>(item).map_err(ser::Error::custom)?;
    Map(Whole::<L>(item)).serialize(serializer)
}

pub fn load<'de, L: Layout, D: Deserializer<'de>>(deserializer: D) -> Result<L::Item, D::Error> {
    formats::check::<D::Error>().map_err(de::Error::custom)?;
    Map(Reader::<L>(PhantomData)).deserialize(deserializer)
}

struct Whole<'a, L: Layout>(&'a L::Item);

impl<L: Layout> WriteMap for Whole<'_, L> {
    fn write<S: Sink>(&self, sink: &mut S) -> Result<(), S::Error> {
        item::write_head::<L::Vars, S>(self.0.__phase(), L::vars(self.0), sink)?;
        sink.entry(STATES, &Map(Current::<L>(self.0)))?;
        let kept = KeptStates::<L>(self.0);
        sink.optional(KEPT, (kept.len(true) > 0).then_some(Map(kept)))?;
        sink.optional(SYNC, L::ledger(self.0))
    }
}

struct Current<'a, L: Layout>(&'a L::Item);

impl<L: Layout> WriteMap for Current<'_, L> {
    fn write<S: Sink>(&self, sink: &mut S) -> Result<(), S::Error> {
        L::write_current(self.0, sink)
    }
}

struct KeptStates<'a, L: Layout>(&'a L::Item);

impl<L: Layout> WriteMap for KeptStates<'_, L> {
    fn write<S: Sink>(&self, sink: &mut S) -> Result<(), S::Error> {
        L::write_kept(self.0, sink)
    }
}

struct Reader<L>(PhantomData<L>);

impl<L: Layout> ReadMap for Reader<L> {
    type Value = L::Item;
    const EXPECTED: &'static str = "a saved machine";

    fn read<'de, M: MapAccess<'de>>(self, map: M) -> Result<L::Item, M::Error> {
        let (mut current, mut kept, mut ledger) = (None, L::NOTHING_KEPT, Ledger::NEW);
        let keys = &[FORMAT, STATUS, VARS, STATES, KEPT, SYNC];
        let (phase, vars) = item::read::<L::Item, L::Vars, M>(map, keys, |key, map| {
            match key {
                KEPT => map.next_value_seed(Map(KeptReader::<L>(&mut kept)))?,
                SYNC => ledger = map.next_value()?,
                _ => {
                    current = map.next_value_seed(Map(CurrentReader::<L>(PhantomData)))?;
                    return Ok(current.iter().len());
                }
            }
            Ok(0)
        })?;
        let slot = match current {
            Some((state, _)) if L::is_kept(&kept, state) => {
                return Err(de::Error::custom(format_args!(
                    "`{}` is saved both as current and as kept",
                    L::STATES[state]
                )));
            }
            Some((_, slot)) => slot,
            None => L::idle(phase),
        };
        let item = L::assemble(vars, slot, phase == Phase::Paused, kept, ledger);
        check::<L>(&item).map_err(de::Error::custom)?;
        Ok(item)
    }
}

struct CurrentReader<L>(PhantomData<L>);

impl<L: Layout> ReadMap for CurrentReader<L> {
    type Value = Option<(usize, L::Slot)>;
    const EXPECTED: &'static str = "a map with the current state";

    fn read<'de, M: MapAccess<'de>>(self, mut map: M) -> Result<Self::Value, M::Error> {
        let look_up =
            |text: &str| position(L::STATES, text).ok_or_else(|| unknown_state::<L::Item, _>(text));
        let Some(state) = next_key(&mut map, look_up)? else {
            return Ok(None);
        };
        let slot = L::read_current(state, &mut map)?;
        let refuse = |second: &str| {
            Err::<(), _>(de::Error::custom(format_args!(
                "a machine has one current state, and the save has both `{}` and `{second}`",
                L::STATES[state]
            )))
        };
        next_key(&mut map, refuse)?;
        Ok(Some((state, slot)))
    }
}

struct KeptReader<'a, L: Layout>(&'a mut L::Kept);

impl<L: Layout> ReadMap for KeptReader<'_, L> {
    type Value = ();
    const EXPECTED: &'static str = "a map of kept states";

    fn read<'de, M: MapAccess<'de>>(self, mut map: M) -> Result<(), M::Error> {
        while let Some(state) = next_field(&mut map, L::STATES)? {
            if L::is_kept(self.0, state) {
                return Err(de::Error::duplicate_field(L::STATES[state]));
            }
            L::read_kept(self.0, state, &mut map)?;
        }
        Ok(())
    }
}
