//! Maps with text for keys, written and read without allocating.

use super::codec::{Codec, Save};
use core::fmt;
use serde::de::{self, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, Visitor};
use serde::ser::{self, Serialize, SerializeMap, Serializer};

/// Takes the entries of a map.
pub trait Sink {
    type Error: ser::Error;

    fn entry(&mut self, key: &str, value: &impl Serialize) -> Result<(), Self::Error>;

    fn encode<K: Codec>(&mut self, key: &str, value: &K::Value) -> Result<(), Self::Error> {
        self.entry(key, &Save::<K::Shared>(value))
    }

    fn optional(&mut self, key: &str, value: Option<impl Serialize>) -> Result<(), Self::Error> {
        value.map_or(Ok(()), |value| self.entry(key, &value))
    }
}

/// Gives the entries of a map, and the same ones each time.
pub(super) trait WriteMap {
    fn write<S: Sink>(&self, sink: &mut S) -> Result<(), S::Error>;

    fn len(&self) -> usize {
        let mut count = Count(0);
        // Whatever fails here fails again when the entries are written.
        let _ = self.write(&mut count);
        count.0
    }
}

/// Takes a map apart.
pub(super) trait ReadMap {
    type Value;

    /// Completes "expected ..".
    const EXPECTED: &'static str;

    fn read<'de, M: MapAccess<'de>>(self, map: M) -> Result<Self::Value, M::Error>;
}

/// Serializes a [`WriteMap`], or deserializes with a [`ReadMap`].
pub(super) struct Map<T>(pub T);

impl<W: WriteMap> Serialize for Map<W> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut entries = Entries(serializer.serialize_map(Some(self.0.len()))?);
        self.0.write(&mut entries)?;
        entries.0.end()
    }
}

impl<'de, R: ReadMap> DeserializeSeed<'de> for Map<R> {
    type Value = R::Value;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<R::Value, D::Error> {
        deserializer.deserialize_map(self)
    }
}

impl<'de, R: ReadMap> Visitor<'de> for Map<R> {
    type Value = R::Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(R::EXPECTED)
    }

    fn visit_map<M: MapAccess<'de>>(self, map: M) -> Result<R::Value, M::Error> {
        self.0.read(map)
    }
}

struct Entries<M>(M);

impl<M: SerializeMap> Sink for Entries<M> {
    type Error = M::Error;

    fn entry(&mut self, key: &str, value: &impl Serialize) -> Result<(), M::Error> {
        self.0.serialize_entry(key, value)
    }
}

/// Most binary formats write a map's length first.
struct Count(usize);

impl Sink for Count {
    type Error = fmt::Error;

    fn entry(&mut self, _: &str, _: &impl Serialize) -> fmt::Result {
        self.0 += 1;
        Ok(())
    }
}

/// Reads a string, and lends it to a function. With `dyn`, a format's code for this is built once.
pub(super) struct Text<'a>(pub &'a mut dyn FnMut(&str));

impl<'de> DeserializeSeed<'de> for Text<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_str(self)
    }
}

impl Visitor<'_> for Text<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a name")
    }

    fn visit_str<E>(self, text: &str) -> Result<(), E> {
        self.0(text);
        Ok(())
    }
}

/// The next key, as `look_up` takes it.
pub(super) fn next_key<'de, M: MapAccess<'de>, T>(
    map: &mut M,
    mut look_up: impl FnMut(&str) -> Result<T, M::Error>,
) -> Result<Option<T>, M::Error> {
    let mut key = None;
    map.next_key_seed(Text(&mut |text| key = Some(look_up(text))))?;
    key.transpose()
}

/// Passes over the value of something that a patch removed. Only a self-describing format can.
pub fn skip_value<'de, M: MapAccess<'de>>(map: &mut M) -> Result<(), M::Error> {
    map.next_value().map(|IgnoredAny| ())
}

/// The keys that the format gives to one kind of map. Each may come once, in any order.
pub(super) struct Keys {
    allowed: &'static [&'static str],
    seen: u16,
}

impl Keys {
    pub const fn new(allowed: &'static [&'static str]) -> Self {
        Self { allowed, seen: 0 }
    }

    pub fn next<'de, M: MapAccess<'de>>(
        &mut self,
        map: &mut M,
    ) -> Result<Option<&'static str>, M::Error> {
        next_key(map, |text| {
            let index = crate::engine::position(self.allowed, text)
                .ok_or_else(|| de::Error::unknown_field(text, self.allowed))?;
            if self.seen & (1 << index) != 0 {
                return Err(de::Error::duplicate_field(self.allowed[index]));
            }
            self.seen |= 1 << index;
            Ok(self.allowed[index])
        })
    }
}
