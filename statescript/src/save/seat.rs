//! The states of a machine, current and kept.

use super::codec::Codec;
use super::map::{Map, Sink};
use super::state::{
    self, ELAPSED, ELAPSED_SECS, EXIT, HISTORY, OWN_ELAPSED, OWN_ELAPSED_SECS, VALUE, VARIANT,
};
use super::state::{Facts, Loaded, Misplaced, NoExit, Schema, Writer, check_nested, clock_at};
use crate::engine::{Clock, Held, Kept, NotHeld, PortNames, Seat};
use crate::time::Nanos;
use crate::{Never, State};
use serde::de::{self, MapAccess};

const NO_PORTS: PortNames = [&[]; 4];
const CURRENT_KEYS: &[&str] = &[
    VARIANT,
    VALUE,
    ELAPSED,
    ELAPSED_SECS,
    OWN_ELAPSED,
    OWN_ELAPSED_SECS,
    EXIT,
];

/// A seat's room for an exit. It lets a save ask nothing of an exit that is never held.
pub trait Holding {
    type Exit;

    fn exit(&self) -> Option<&Self::Exit>;

    fn of(exit: Option<Self::Exit>) -> Self;
}

impl Holding for NotHeld {
    type Exit = Never;

    fn exit(&self) -> Option<&Never> {
        None
    }

    fn of(_: Option<Never>) -> Self {
        Self
    }
}

impl<E> Holding for Option<E> {
    type Exit = E;

    fn exit(&self) -> Option<&E> {
        self.as_ref()
    }

    fn of(exit: Self) -> Self {
        exit
    }
}

/// Turns the time that a countdown from `total` has left into the time that has elapsed, and back.
#[must_use]
pub const fn rest_of(total: u64, part: Nanos) -> Nanos {
    Nanos(total.saturating_sub(part.0))
}

/// Writes a current state that has no type of its own.
pub fn write_inline<K: Codec, S: Sink>(
    name: &'static str,
    value: &K::Value,
    elapsed: Option<Nanos>,
    sink: &mut S,
) -> Result<(), S::Error> {
    let writer = Writer::<K::Shared, NoExit> {
        schema: Schema::new(name, NO_PORTS),
        value,
        exit: None,
        facts: Facts {
            elapsed: elapsed.map(|time| time.0),
            ..Facts::default()
        },
    };
    sink.entry(name, &Map(writer))
}

/// Gives the state's value and the time in it.
pub fn read_inline<'de, K: Codec, M: MapAccess<'de>>(
    name: &'static str,
    map: &mut M,
) -> Result<(K::Value, Nanos), M::Error> {
    let loaded = state::read::<K, NoExit, M>(map, Schema::new(name, NO_PORTS), CURRENT_KEYS)?;
    Ok((loaded.value, clock_at(loaded.facts.elapsed)))
}

/// Writes a current state that is typed.
pub fn write_typed<K, X, S>(
    name: &'static str,
    seat: &Seat<K::Value>,
    elapsed: Option<Nanos>,
    sink: &mut S,
) -> Result<(), S::Error>
where
    K: Codec<Value: State<Held: Holding<Exit = X::Value>>>,
    X: Codec,
    S: Sink,
{
    let (value, exit, own) = (&seat.value, seat.held.exit(), seat.clock.nanos());
    let elapsed = elapsed.map(|time| time.0).or(own);
    let writer = Writer::<K::Shared, X::Shared> {
        schema: Schema::new(name, K::Value::PORTS),
        value,
        exit,
        facts: Facts {
            elapsed,
            own_elapsed: own.filter(|_| own != elapsed),
            ..Facts::default()
        },
    };
    sink.entry(name, &Map(writer))
}

/// Gives the state's seat and the time in it.
pub fn read_typed<'de, K, X, M>(
    name: &'static str,
    map: &mut M,
) -> Result<(Seat<K::Value>, Nanos), M::Error>
where
    K: Codec<Value: State<Held: Holding<Exit = X::Value>>>,
    X: Codec,
    M: MapAccess<'de>,
{
    let schema = Schema::new(name, K::Value::PORTS);
    let Loaded { value, exit, facts } = state::read::<K, X, M>(map, schema, CURRENT_KEYS)?;
    let seat = Seat {
        value,
        clock: clock_at(facts.own_elapsed.or(facts.elapsed)),
        held: Holding::of(exit),
    };
    Ok((seat, clock_at(facts.elapsed)))
}

/// Checks that a nested item is under way, unless it has finished and its exit is held.
pub fn check<T: State>(name: &'static str, seat: &Seat<T>) -> Result<(), Misplaced> {
    check_nested(name, &seat.value, !seat.held.is_holding())
}

fn kept_schema<T: State>(name: &'static str) -> Schema {
    Schema::new(name, T::PORTS).with_history_in(T::TYPE_INFO.nested)
}

/// Writes what is kept of a state, if anything is.
pub fn write_kept<K: Codec<Value: State>, S: Sink>(
    name: &'static str,
    kept: Option<&Kept<K::Value>>,
    sink: &mut S,
) -> Result<(), S::Error> {
    let writer = kept.map(|Kept { value, history }| Writer::<K::Shared, NoExit> {
        schema: kept_schema::<K::Value>(name),
        value,
        exit: None,
        facts: Facts {
            history: *history,
            ..Facts::default()
        },
    });
    sink.optional(name, writer.map(Map))
}

pub fn read_kept<'de, K: Codec<Value: State>, M: MapAccess<'de>>(
    name: &'static str,
    map: &mut M,
) -> Result<Kept<K::Value>, M::Error> {
    let (schema, keys) = (kept_schema::<K::Value>(name), &[VARIANT, VALUE, HISTORY]);
    let Loaded { value, facts, .. } = state::read::<K, NoExit, M>(map, schema, keys)?;
    check_nested(name, &value, false).map_err(de::Error::custom)?;
    let history = facts.history;
    Ok(Kept { value, history })
}
