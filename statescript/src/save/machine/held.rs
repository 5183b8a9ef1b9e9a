//! The inputs that a machine holds, as a list.

use crate::engine::{HeldInput, HeldInputs};
use crate::save::codec::Codec;
use crate::save::map::{EachMap, Map, ReadMap, Sink, WriteMap};
use crate::save::state::VALUE;
use crate::save::time::Time;
use crate::save::value::{self, Field, Fields};
use crate::time::Nanos;
use serde::de::{Error, MapAccess};
use serde::ser::{Serialize, SerializeSeq, Serializer};

const LEFT: &str = "left_ns";
const LEFT_SECS: &str = "left_secs";
const WAITING: &str = "waiting";

pub(super) struct Queue<'a, K: Codec, const N: usize>(pub &'a HeldInputs<K::Value, N>);

impl<K: Codec, const N: usize> Serialize for Queue<'_, K, N> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut list = serializer.serialize_seq(Some(self.0.iter().count()))?;
        for (at, held) in self.0.iter().enumerate() {
            let is_waiting = at >= self.0.offered();
            list.serialize_element(&Map(Writer::<K> { held, is_waiting }))?;
        }
        list.end()
    }
}

struct Writer<'a, K: Codec> {
    held: &'a HeldInput<K::Value>,
    /// Whether it is yet to be offered again.
    is_waiting: bool,
}

impl<K: Codec> WriteMap for Writer<'_, K> {
    fn write<S: Sink>(&self, sink: &mut S) -> Result<(), S::Error> {
        value::write::<K, S>(VALUE, &self.held.input, true, sink)?;
        Time::write(
            [LEFT, LEFT_SECS],
            self.held.time_left.map(|left| left.0),
            sink,
        )?;
        sink.optional(WAITING, self.is_waiting.then_some(true))
    }
}

/// Reads the map's next value into an empty queue.
pub(super) fn read<'de, K: Codec, M: MapAccess<'de>, const N: usize>(
    queue: &mut HeldInputs<K::Value, N>,
    map: &mut M,
) -> Result<(), M::Error> {
    map.next_value_seed(EachMap(Reader::<K, N>(queue)))
}

struct Reader<'a, K: Codec, const N: usize>(&'a mut HeldInputs<K::Value, N>);

impl<K: Codec, const N: usize> ReadMap for &mut Reader<'_, K, N> {
    type Value = ();
    const EXPECTED: &'static str = "a held input";

    fn read<'de, M: MapAccess<'de>>(self, map: M) -> Result<(), M::Error> {
        const KEYS: &[&str] = &[VALUE, LEFT, LEFT_SECS, WAITING];
        let mut fields = Fields::only(KEYS, map);
        let (mut input, mut left, mut is_waiting) = (Field::ABSENT, None, false);
        while let Some(index) = fields.next_index()? {
            match KEYS[index] {
                VALUE => fields.read::<K>(&mut input)?,
                WAITING => is_waiting = fields.map()?.next_value()?,
                key => Time::add(&mut left, key, fields.map()?)?,
            }
        }
        let input = input.or_omitted::<K, M::Error>();
        let held = HeldInput {
            input: input.ok_or_else(|| Error::missing_field(VALUE))?,
            time_left: left.map(Nanos),
        };
        if !self.0.restore(held, is_waiting) {
            return Err(Error::custom(format_args!(
                "the save holds more inputs than the {N} that the machine has room for"
            )));
        }
        Ok(())
    }
}
