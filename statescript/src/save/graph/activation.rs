//! One active state of a graph.

use super::Note;
use crate::State;
use crate::engine::{Activation, Bits, Clock, Seen, Store};
use crate::save::map::Map;
use crate::save::state::{self, ELAPSED, ELAPSED_SECS, OPEN, VALUE, VARIANT};
use crate::save::state::{Facts, Loaded, NoExit, Schema, Writer, check_nested, clock_at, convert};
use crate::save::{Codec, Sink};
use serde::de::{self, MapAccess};
use serde::ser;

pub fn write_state<K: Codec<Value: State>, S: Sink>(
    name: &'static str,
    seen: Option<Seen<'_, K::Value>>,
    sink: &mut S,
) -> Result<(), S::Error> {
    let Some(seen) = seen else { return Ok(()) };
    check_nested(name, &*seen, true).map_err(ser::Error::custom)?;
    let writer = Writer::<K::Shared, NoExit> {
        schema: Schema::new(name, K::Value::PORTS),
        value: &seen,
        exit: None,
        facts: Facts {
            elapsed: seen.activation.clock.nanos(),
            open_subgraphs: convert(seen.activation.open),
            open_variants: convert(seen.activation.variant),
            ..Facts::default()
        },
    };
    sink.entry(name, &Map(writer))
}

pub fn read_state<'de, K: Codec<Value: State>, M: MapAccess<'de>>(
    name: &'static str,
    note: &mut Note,
    map: &mut M,
) -> Result<Activation<K::Value>, M::Error> {
    let schema = Schema::new(name, K::Value::PORTS);
    let Loaded { value, facts, .. } =
        state::read::<K, NoExit, M>(map, schema, &[VARIANT, VALUE, ELAPSED, ELAPSED_SECS, OPEN])?;
    check_nested(name, &value, true).map_err(de::Error::custom)?;
    let mut variants = facts.open_variants;
    note.open_variant = variants.pop().map(|variant| variant as u8);
    if !variants.is_empty() {
        return Err(de::Error::custom(format_args!(
            "`{name}` is saved with the ports of several variants open"
        )));
    }
    Ok(Activation {
        value,
        clock: clock_at(facts.elapsed),
        open: convert(facts.open_subgraphs),
        variant: convert(facts.open_variants),
    })
}

pub fn put<S: State, const N: usize>(
    places: &mut Store<S, N>,
    place: usize,
    loaded: Activation<S>,
) {
    let occupant = places.fill(place, loaded.value);
    (occupant.clock, occupant.open, occupant.variant) = (loaded.clock, loaded.open, loaded.variant);
}
