//! Structs that are saved as maps: the vars of an item, and the parameters of an inline state.

use super::codec::Codec;
use super::map::{Map, ReadMap, Sink, WriteMap};
use super::value::{self, Fields};
use core::marker::PhantomData;
use serde::de::{self, DeserializeSeed, MapAccess};
use serde::{Deserializer, Serialize, Serializer};

pub trait Record {
    type Value;

    const NAMES: &'static [&'static str];

    fn write<S: Sink>(value: &Self::Value, sink: &mut S) -> Result<(), S::Error>;

    fn read<'de, M: MapAccess<'de>>(fields: &mut Fields<M>) -> Result<Self::Value, M::Error>;
}

/// The codec of a record.
pub struct ByName<R>(PhantomData<R>);

impl<R: Record> Codec for ByName<R> {
    type Value = R::Value;
    type Shared = Self;

    fn save<S: Serializer>(value: &R::Value, serializer: S) -> Result<S::Ok, S::Error> {
        Map(Writer::<R>(value)).serialize(serializer)
    }

    fn load<'de, D: Deserializer<'de>>(deserializer: D) -> Result<R::Value, D::Error> {
        Map(Self(PhantomData)).deserialize(deserializer)
    }
}

impl<R: Record> ReadMap for ByName<R> {
    type Value = R::Value;
    const EXPECTED: &'static str = "a map from names to values";

    fn read<'de, M: MapAccess<'de>>(self, map: M) -> Result<R::Value, M::Error> {
        R::read(&mut Fields::among(R::NAMES, map))
    }
}

struct Writer<'a, R: Record>(&'a R::Value);

impl<R: Record> WriteMap for Writer<'_, R> {
    fn write<S: Sink>(&self, sink: &mut S) -> Result<(), S::Error> {
        R::write(self.0, sink)
    }
}

pub fn write_field<K: Codec, S: Sink>(
    name: &str,
    value: &K::Value,
    sink: &mut S,
) -> Result<(), S::Error> {
    value::write::<K::Shared, S>(name, value, false, sink)
}

pub fn required<T, E: de::Error>(field: Option<T>, name: &'static str) -> Result<T, E> {
    field.ok_or_else(|| E::missing_field(name))
}
