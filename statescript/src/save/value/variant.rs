//! Finds an enum's variant by its name, in a format that wrote only its number.

use crate::save::codec::Codec;
use crate::save::map::Text;
use core::marker::PhantomData;
use core::{fmt, str};
use serde::de::value::{BytesDeserializer, StrDeserializer};
use serde::de::{Deserialize, DeserializeSeed, Deserializer, EnumAccess, Error, Visitor};

/// The longest name that a save notes, in bytes.
const ROOM: usize = 128;

/// The variant that a save says a value has. Its name is copied, since a format only lends it.
pub(super) enum Variant {
    Named([u8; ROOM], usize),
    /// Its place in today's enum. Version 1 gave the name in Rust, which serde may not know.
    At(u32),
}

impl Variant {
    pub const fn can_hold(name: &str) -> bool {
        !name.is_empty() && name.len() <= ROOM
    }
}

impl<'de> Deserialize<'de> for Variant {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (mut bytes, mut len) = ([0; ROOM], None);
        Text(&mut |name| {
            if let Some(place) = bytes.get_mut(..name.len()) {
                place.copy_from_slice(name.as_bytes());
                len = Some(name.len());
            }
        })
        .deserialize(deserializer)?;
        let len = len.ok_or_else(|| Error::custom("the name of a variant is too long"))?;
        Ok(Self::Named(bytes, len))
    }
}

/// Deserializes a value, as this variant if one is given.
pub(super) struct AsVariant<'a, K>(pub Option<&'a Variant>, pub PhantomData<K>);

impl<'de, K: Codec> DeserializeSeed<'de> for AsVariant<'_, K> {
    type Value = K::Value;

    fn deserialize<D: Deserializer<'de>>(self, inner: D) -> Result<K::Value, D::Error> {
        K::load(Steered {
            inner,
            variant: self.0,
        })
    }
}

/// A deserializer that differs from `inner` only in the variant of the outermost enum.
struct Steered<'a, D> {
    inner: D,
    variant: Option<&'a Variant>,
}

macro_rules! forward {
    ($($method:ident($($argument:ident: $ty:ty),*))*) => {$(
        fn $method<V: Visitor<'de>>(self, $($argument: $ty,)* visitor: V) -> Result<V::Value, D::Error> {
            self.inner.$method($($argument,)* visitor)
        }
    )*};
}

impl<'de, D: Deserializer<'de>> Deserializer<'de> for Steered<'_, D> {
    type Error = D::Error;

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        name: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, D::Error> {
        match self.variant {
            Some(variant) => (self.inner).deserialize_enum(name, variants, Named(variant, visitor)),
            None => self.inner.deserialize_enum(name, variants, visitor),
        }
    }

    fn is_human_readable(&self) -> bool {
        self.inner.is_human_readable()
    }

    forward! {
        deserialize_any() deserialize_ignored_any() deserialize_identifier() deserialize_bool()
        deserialize_i8() deserialize_i16() deserialize_i32() deserialize_i64() deserialize_i128()
        deserialize_u8() deserialize_u16() deserialize_u32() deserialize_u64() deserialize_u128()
        deserialize_f32() deserialize_f64() deserialize_char() deserialize_str() deserialize_string()
        deserialize_bytes() deserialize_byte_buf() deserialize_option() deserialize_unit()
        deserialize_seq() deserialize_map() deserialize_tuple(len: usize)
        deserialize_unit_struct(name: &'static str) deserialize_newtype_struct(name: &'static str)
        deserialize_tuple_struct(name: &'static str, len: usize)
        deserialize_struct(name: &'static str, fields: &'static [&'static str])
    }
}

/// An enum's visitor, or the access that it is given, with the variant to take.
struct Named<'a, T>(&'a Variant, T);

impl<'de, V: Visitor<'de>> Visitor<'de> for Named<'_, V> {
    type Value = V::Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.1.expecting(f)
    }

    fn visit_enum<A: EnumAccess<'de>>(self, access: A) -> Result<V::Value, A::Error> {
        self.1.visit_enum(Named(self.0, access))
    }
}

impl<'de, A: EnumAccess<'de>> EnumAccess<'de> for Named<'_, A> {
    type Error = A::Error;
    type Variant = A::Variant;

    fn variant_seed<S: DeserializeSeed<'de>>(
        self,
        seed: S,
    ) -> Result<(S::Value, A::Variant), A::Error> {
        self.1.variant_seed(Identifier(self.0, seed))
    }
}

/// Reads what the format has for the variant, and gives the enum's seed what that means today.
struct Identifier<'a, S>(&'a Variant, S);

impl<'de, S: DeserializeSeed<'de>> DeserializeSeed<'de> for Identifier<'_, S> {
    type Value = S::Value;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<S::Value, D::Error> {
        deserializer.deserialize_identifier(self)
    }
}

impl<'de, S: DeserializeSeed<'de>> Visitor<'de> for Identifier<'_, S> {
    type Value = S::Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a variant")
    }

    fn visit_str<E: Error>(self, name: &str) -> Result<S::Value, E> {
        self.1.deserialize(StrDeserializer::new(name))
    }

    fn visit_bytes<E: Error>(self, name: &[u8]) -> Result<S::Value, E> {
        self.1.deserialize(BytesDeserializer::new(name))
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<S::Value, E> {
        let (name, number) = match self.0 {
            Variant::Named(bytes, len) => (str::from_utf8(&bytes[..*len]).ok(), number),
            Variant::At(place) => (None, u64::from(*place)),
        };
        self.1.deserialize(NameOrNumber(name, number, PhantomData))
    }
}

/// Gives the name, unless there is none or a hand-written impl asks for a number.
struct NameOrNumber<'a, E>(Option<&'a str>, u64, PhantomData<E>);

macro_rules! as_number {
    ($($method:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, E> {
            visitor.visit_u64(self.1)
        }
    )*};
}

impl<'de, E: Error> Deserializer<'de> for NameOrNumber<'_, E> {
    type Error = E;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, E> {
        match self.0 {
            Some(name) => visitor.visit_str(name),
            None => visitor.visit_u64(self.1),
        }
    }

    as_number!(deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64);

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u128 f32 f64 char str string bytes byte_buf option unit
        unit_struct newtype_struct seq tuple tuple_struct map struct enum identifier ignored_any
    }
}
