//! The save of a graph.

mod activation;
mod plan;
mod pool;
mod sharing;
mod wires;

pub use activation::{read_state, write_state};
pub use plan::{Input, Node, Note, Timing, port_at};
pub use pool::{read_pool, write_pool};

use super::codec::Codec;
use super::item::{self, FORMAT, STATES, STATUS, UNFINISHED, VARS, unknown_state};
use super::map::{Map, ReadMap, Sink, WriteMap, next_key};
use super::names::{Each, List};
use crate::State;
use crate::engine::{Bits, Item, Phase};
use crate::formats;
use core::marker::PhantomData;
use serde::de::{self, DeserializeSeed, MapAccess};
use serde::{Deserializer, Serialize, Serializer, ser};

const WIRES: &str = "wires";
const ARRIVED: &str = "arrived";

/// How a graph is stored. States go by their rank.
pub trait Layout {
    type Item: Item;
    type Vars: Codec;
    type Storage;
    type Active: Bits;
    type Marks: Bits;

    /// The nodes that are states or lead to one, each after all that lead to it.
    const NODES: &'static [Node];

    /// The storage with nothing active.
    const VACANT: Self::Storage;

    /// A blank note for each of those nodes.
    fn notes() -> impl AsMut<[Note]>;

    fn parts(item: &Self::Item) -> (&<Self::Vars as Codec>::Value, Self::Active, Self::Marks);

    /// Whether it pulls, and its last call stopped at the limit of steps.
    fn is_unfinished(_: &Self::Item) -> bool {
        false
    }

    fn set_unfinished(_: &mut Self::Storage) {}

    fn write_state<S: Sink>(
        item: &Self::Item,
        rank: usize,
        name: &'static str,
        sink: &mut S,
    ) -> Result<(), S::Error>;

    /// Reads the map's next value into the state's place, and notes what is open.
    fn read_state<'de, M: MapAccess<'de>>(
        storage: &mut Self::Storage,
        rank: usize,
        name: &'static str,
        note: &mut Note,
        map: &mut M,
    ) -> Result<(), M::Error>;

    fn assemble(
        vars: <Self::Vars as Codec>::Value,
        storage: Self::Storage,
        header: (Phase, Self::Active, Self::Marks),
    ) -> Self::Item;
}

pub fn save<L: Layout, S: Serializer>(item: &L::Item, serializer: S) -> Result<S::Ok, S::Error> {
    formats::check::<S::Error>().map_err(ser::Error::custom)?;
    Map(Whole::<L>(item)).serialize(serializer)
}

pub fn load<'de, L: Layout, D: Deserializer<'de>>(deserializer: D) -> Result<L::Item, D::Error> {
    formats::check::<D::Error>().map_err(de::Error::custom)?;
    Map(Reader::<L>(PhantomData)).deserialize(deserializer)
}

struct Whole<'a, L: Layout>(&'a L::Item);

impl<L: Layout> WriteMap for Whole<'_, L> {
    fn write<S: Sink>(&self, sink: &mut S) -> Result<(), S::Error> {
        let ((vars, active, marks), mut notes) = (L::parts(self.0), L::notes());
        item::write_head::<L::Vars, S>(self.0.__phase(), vars, sink)?;
        sink.entry(STATES, &Map(States::<L>(self.0, active)))?;
        let wires = wires::live(L::NODES, notes.as_mut(), &active, &marks);
        sink.optional(UNFINISHED, L::is_unfinished(self.0).then_some(true))?;
        sink.entry(WIRES, &List(wires))?;
        let arrived = wires::arrived(L::NODES, &marks);
        sink.optional(ARRIVED, arrived.clone().next().map(|_| List(arrived)))
    }
}

struct States<'a, L: Layout>(&'a L::Item, L::Active);

impl<L: Layout> WriteMap for States<'_, L> {
    fn write<S: Sink>(&self, sink: &mut S) -> Result<(), S::Error> {
        for node in L::NODES {
            if let Some(rank) = node.rank_in(&self.1) {
                L::write_state(self.0, rank, node.name, sink)?;
            }
        }
        Ok(())
    }
}

struct Reader<L>(PhantomData<L>);

impl<L: Layout> ReadMap for Reader<L> {
    type Value = L::Item;
    const EXPECTED: &'static str = "a saved graph";

    fn read<'de, M: MapAccess<'de>>(self, map: M) -> Result<L::Item, M::Error> {
        let (mut storage, mut notes) = (L::VACANT, L::notes());
        let (mut active, mut marks, notes) = (L::Active::EMPTY, L::Marks::EMPTY, notes.as_mut());
        let keys = &[FORMAT, STATUS, VARS, STATES, UNFINISHED, WIRES, ARRIVED];
        let mut is_unfinished = false;
        let (phase, vars) = item::read::<L::Item, L::Vars, M>(map, keys, |key, map| {
            if key == STATES {
                return map.next_value_seed(Map(StatesReader::<L> {
                    storage: &mut storage,
                    active: &mut active,
                    notes,
                }));
            }
            if key == UNFINISHED {
                is_unfinished = map.next_value()?;
            } else {
                let mark =
                    &mut |wire: &str| wires::mark(L::NODES, wire, key == ARRIVED, &mut marks);
                map.next_value_seed(Each(mark))?;
            }
            Ok(0)
        })?;
        if active.is_empty() {
            marks = Bits::EMPTY;
        } else if is_unfinished {
            L::set_unfinished(&mut storage);
        }
        wires::check_joins::<M::Error>(L::NODES, &marks)?;
        sharing::check::<M::Error>(L::NODES, notes, &active)?;
        wires::adopt_orphans(L::NODES, notes, &active, &mut marks);
        Ok(L::assemble(vars, storage, (phase, active, marks)))
    }
}

struct StatesReader<'a, L: Layout> {
    storage: &'a mut L::Storage,
    active: &'a mut L::Active,
    notes: &'a mut [Note],
}

impl<L: Layout> ReadMap for StatesReader<'_, L> {
    /// How many there are.
    type Value = usize;
    const EXPECTED: &'static str = "a map of active states";

    fn read<'de, M: MapAccess<'de>>(self, mut map: M) -> Result<usize, M::Error> {
        let look_up = |text: &str| {
            let index = L::NODES.iter().position(|node| node.name == text);
            let state = index.and_then(|index| Some((index, usize::from(L::NODES[index].rank?))));
            state.ok_or_else(|| unknown_state::<L::Item, _>(text))
        };
        let mut count = 0;
        while let Some((index, rank)) = next_key(&mut map, look_up)? {
            let name = L::NODES[index].name;
            if self.active.has(rank) {
                return Err(de::Error::duplicate_field(name));
            }
            self.active.insert(rank);
            L::read_state(self.storage, rank, name, &mut self.notes[index], &mut map)?;
            count += 1;
        }
        Ok(count)
    }
}
