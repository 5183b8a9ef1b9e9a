//! The instances of a pool.

use super::activation::{KEYS, activation, writer};
use crate::State;
use crate::engine::{AllSeen, Pool};
use crate::save::codec::Codec;
use crate::save::map::{EachMap, Map, ReadMap, Sink, WriteMap};
use crate::save::state::{INSTANCES, NoExit, Partial, Schema};
use crate::save::value::Fields;
use core::marker::PhantomData;
use serde::de::{Error, MapAccess};
use serde::ser::{Serialize, SerializeSeq, Serializer};

pub fn write_pool<K: Codec<Value: State>, S: Sink, const N: usize>(
    _: PhantomData<K>,
    name: &'static str,
    instances: AllSeen<'_, K::Value, N>,
    sink: &mut S,
) -> Result<(), S::Error> {
    sink.entry(name, &Map(Instances::<K, N>(name, instances)))
}

/// As a map, it has itself as a list for its one entry.
struct Instances<'a, K: Codec<Value: State>, const N: usize>(
    &'static str,
    AllSeen<'a, K::Value, N>,
);

impl<K: Codec<Value: State>, const N: usize> WriteMap for Instances<'_, K, N> {
    fn write<S: Sink>(&self, sink: &mut S) -> Result<(), S::Error> {
        sink.entry(INSTANCES, self)
    }
}

impl<K: Codec<Value: State>, const N: usize> Serialize for Instances<'_, K, N> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut list = serializer.serialize_seq(Some(self.1.again().count()))?;
        for seen in self.1.again() {
            list.serialize_element(&writer::<K, S::Error>(self.0, &seen)?)?;
        }
        list.end()
    }
}

/// Reads the map's next value into an empty pool.
pub fn read_pool<'de, K: Codec<Value: State>, M: MapAccess<'de>, const N: usize>(
    _: PhantomData<K>,
    name: &'static str,
    pool: &mut Pool<K::Value, N>,
    map: &mut M,
) -> Result<(), M::Error> {
    map.next_value_seed(Map(&mut Reader::<K, N> {
        name,
        pool,
        is_in_list: false,
    }))?;
    if pool.len() == 0 {
        return Err(Error::custom(format_args!(
            "the pool `{name}` is saved as active, but with no instances"
        )));
    }
    Ok(())
}

/// Reads a list of instances, or one. That is also how a state was saved before it was a pool.
struct Reader<'a, K: Codec<Value: State>, const N: usize> {
    name: &'static str,
    pool: &'a mut Pool<K::Value, N>,
    is_in_list: bool,
}

impl<K: Codec<Value: State>, const N: usize> ReadMap for &mut Reader<'_, K, N> {
    type Value = ();
    const EXPECTED: &'static str = "a saved pool";

    fn read<'de, M: MapAccess<'de>>(self, map: M) -> Result<(), M::Error> {
        let name = self.name;
        let mut instance = Partial::<K::Shared, NoExit>::new(Schema::new(name, K::Value::PORTS));
        let (mut fields, mut is_list, mut count) = (Fields::only(KEYS, map), false, 0);
        while let Some(index) = fields.next_index()? {
            count += 1;
            if KEYS[index] == INSTANCES && !self.is_in_list {
                is_list = true;
                fields.map()?.next_value_seed(EachMap(Reader::<K, N> {
                    name,
                    pool: self.pool,
                    is_in_list: true,
                }))?;
            } else {
                instance.read(KEYS[index], &mut fields)?;
            }
        }
        if is_list && count > 1 {
            return Err(Error::custom(format_args!(
                "`{name}` is saved both as a pool and as one state"
            )));
        }
        if !is_list && !self.pool.push(activation(name, instance.finish()?)?) {
            return Err(Error::custom(format_args!(
                "the save has more instances of `{name}` than the {N} that it has room for"
            )));
        }
        Ok(())
    }
}
