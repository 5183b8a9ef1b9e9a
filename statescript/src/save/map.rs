//! Maps with text for keys, written and read without allocating.

use core::fmt;
use serde::de::{self, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::ser::{self, Serialize, SerializeMap, Serializer};

/// Takes the entries of a map.
pub trait Sink {
    type Error: ser::Error;

    fn entry(&mut self, key: &str, value: &impl Serialize) -> Result<(), Self::Error>;

    /// An entry about the one under `key`.
    fn note(&mut self, key: &str, suffix: &str, value: &impl Serialize) -> Result<(), Self::Error>;

    fn is_human_readable(&self) -> bool;

    fn optional(&mut self, key: &str, value: Option<impl Serialize>) -> Result<(), Self::Error> {
        value.map_or(Ok(()), |value| self.entry(key, &value))
    }
}

/// Gives the entries of a map, and the same ones each time.
pub(super) trait WriteMap {
    fn write<S: Sink>(&self, sink: &mut S) -> Result<(), S::Error>;

    fn len(&self, is_human_readable: bool) -> usize {
        let mut count = Count(0, is_human_readable);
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
        let is_human_readable = serializer.is_human_readable();
        let map = serializer.serialize_map(Some(self.0.len(is_human_readable)))?;
        let mut entries = Entries(map, is_human_readable);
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

/// Reads a list of maps, each with the same reader.
pub(super) struct EachMap<R>(pub R);

impl<'de, R> DeserializeSeed<'de> for EachMap<R>
where
    for<'a> &'a mut R: ReadMap<Value = ()>,
{
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_seq(self)
    }
}

impl<'de, R> Visitor<'de> for EachMap<R>
where
    for<'a> &'a mut R: ReadMap<Value = ()>,
{
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<(), A::Error> {
        while list.next_element_seed(Map(&mut self.0))?.is_some() {}
        Ok(())
    }
}

/// A map that is being written, and whether its format is human-readable.
struct Entries<M>(M, bool);

impl<M: SerializeMap> Sink for Entries<M> {
    type Error = M::Error;

    fn entry(&mut self, key: &str, value: &impl Serialize) -> Result<(), M::Error> {
        self.0.serialize_entry(key, value)
    }

    fn note(&mut self, key: &str, suffix: &str, value: &impl Serialize) -> Result<(), M::Error> {
        (self.0).serialize_entry(&format_args!("{key}{suffix}"), value)
    }

    fn is_human_readable(&self) -> bool {
        self.1
    }
}

/// Most binary formats write a map's length first.
struct Count(usize, bool);

impl Sink for Count {
    type Error = fmt::Error;

    fn entry(&mut self, _: &str, _: &impl Serialize) -> fmt::Result {
        self.0 += 1;
        Ok(())
    }

    fn note(&mut self, key: &str, _: &str, value: &impl Serialize) -> fmt::Result {
        self.entry(key, value)
    }

    fn is_human_readable(&self) -> bool {
        self.1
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
pub(super) fn skip_value<'de, M: MapAccess<'de>>(map: &mut M) -> Result<(), M::Error> {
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
            self.admit(text).map(|index| self.allowed[index])
        })
    }

    /// The key's index, unless it is unknown or has come before.
    pub fn admit<E: de::Error>(&mut self, key: &str) -> Result<usize, E> {
        let index = crate::engine::position(self.allowed, key)
            .ok_or_else(|| E::unknown_field(key, self.allowed))?;
        if self.seen & (1 << index) != 0 {
            return Err(E::duplicate_field(self.allowed[index]));
        }
        self.seen |= 1 << index;
        Ok(index)
    }
}
