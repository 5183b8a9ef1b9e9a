//! One active state of a graph.

use super::plan::Note;
use crate::Never;
use crate::State;
use crate::engine::{Activation, Bits, Clock, OpenVariant, Room, Seen};
use crate::save::codec::Codec;
use crate::save::map::{Map, Sink};
use crate::save::state::{self, ELAPSED, ELAPSED_SECS, INSTANCES, OPEN, VALUE, VARIANT};
use crate::save::state::{Facts, Loaded, NoExit, Schema, Writer, check_nested, clock_at, convert};
use core::marker::PhantomData;
use serde::de::{self, MapAccess};
use serde::ser;

pub(super) const KEYS: &[&str] = &[VARIANT, VALUE, ELAPSED, ELAPSED_SECS, OPEN, INSTANCES];

pub fn write_state<K: Codec<Value: State>, S: Sink>(
    name: &'static str,
    seen: Option<Seen<'_, K::Value>>,
    sink: &mut S,
) -> Result<(), S::Error> {
    let Some(seen) = seen else { return Ok(()) };
    sink.entry(name, &writer::<K, S::Error>(name, &seen)?)
}

pub(super) fn writer<'a, K: Codec<Value: State>, E: ser::Error>(
    name: &'static str,
    seen: &'a Seen<'_, K::Value>,
) -> Result<Map<Writer<'a, K::Shared, NoExit>>, E> {
    check_nested(name, &**seen, true).map_err(E::custom)?;
    let facts = Facts {
        elapsed: seen.activation.clock.nanos(),
        open_subgraphs: convert(seen.activation.open),
        open_variants: (seen.activation.variant.index()).map_or(0, |open| 1 << open),
        ..Facts::default()
    };
    Ok(Map(Writer::new(
        Schema::new(name, K::Value::PORTS),
        &**seen,
        facts,
    )))
}

/// Reads the map's next value into a room, and notes what is open.
pub fn read_state<'de, K: Codec<Value: State>, M: MapAccess<'de>>(
    _: PhantomData<K>,
    name: &'static str,
    room: &mut <K::Value as State>::Room,
    note: &mut Note,
    map: &mut M,
) -> Result<(), M::Error> {
    let schema = Schema::new(name, K::Value::PORTS);
    let loaded = state::read::<K, NoExit, M>(map, schema, KEYS)?;
    note.open_variant = { loaded.facts.open_variants }
        .pop()
        .map(|variant| variant as u8);
    let loaded = activation::<_, M::Error>(name, loaded)?;
    let placed = room.fill(loaded.value);
    (placed.clock, placed.open, placed.variant) = (loaded.clock, loaded.open, loaded.variant);
    Ok(())
}

pub(super) fn activation<S: State, E: de::Error>(
    name: &'static str,
    Loaded { value, facts, .. }: Loaded<S, Never>,
) -> Result<Activation<S>, E> {
    check_nested(name, &value, true).map_err(E::custom)?;
    if facts.open_variants.count_ones() > 1 {
        return Err(E::custom(format_args!(
            "`{name}` is saved with the ports of several variants open"
        )));
    }
    Ok(Activation {
        value,
        clock: clock_at(facts.elapsed),
        open: convert(facts.open_subgraphs),
        variant: { facts.open_variants }
            .pop()
            .map_or(OpenVariant::NONE, OpenVariant::at),
    })
}
