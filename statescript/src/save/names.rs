//! Single names and lists of them.

use super::map::Text;
use core::fmt::{self, Display};
use serde::de::{self, DeserializeSeed, Deserializer, SeqAccess, Visitor};
use serde::ser::{Serialize, SerializeSeq, Serializer};

/// Reads one of `names`, and gives its index.
pub fn load_name<'de, D: Deserializer<'de>>(
    deserializer: D,
    names: &'static [&'static str],
) -> Result<usize, D::Error> {
    let look_up = |text: &str| {
        crate::engine::position(names, text).ok_or_else(|| de::Error::unknown_variant(text, names))
    };
    Text(look_up).deserialize(deserializer)?
}

/// Serializes as a list of strings.
pub(super) struct List<I>(pub I);

impl<I: Iterator<Item: Display> + Clone> Serialize for List<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut list = serializer.serialize_seq(Some(self.0.clone().count()))?;
        for name in self.0.clone() {
            list.serialize_element(&format_args!("{name}"))?;
        }
        list.end()
    }
}

/// Reads a list of strings, and lends each to a function.
pub(super) struct Each<F>(pub F);

impl<'de, F: FnMut(&str)> DeserializeSeed<'de> for Each<F> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_seq(self)
    }
}

impl<'de, F: FnMut(&str)> Visitor<'de> for Each<F> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of names")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<(), A::Error> {
        while list.next_element_seed(Text(&mut self.0))?.is_some() {}
        Ok(())
    }
}
