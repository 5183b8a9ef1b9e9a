//! Makes a value that has nothing in it.

use core::marker::PhantomData;
use serde::de::{Deserializer, Error, Visitor};

/// Gives a `None` or a unit, whichever is asked for, inside a number of `Some`s.
pub(super) struct Empty<E> {
    somes: u8,
    error: PhantomData<E>,
}

impl<E> Empty<E> {
    pub const fn new(somes: u8) -> Self {
        Self {
            somes,
            error: PhantomData,
        }
    }
}

impl<'de, E: Error> Deserializer<'de> for Empty<E> {
    type Error = E;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, E> {
        match self.somes {
            0 => visitor.visit_unit(),
            _ => self.deserialize_option(visitor),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, E> {
        match self.somes.checked_sub(1) {
            None => visitor.visit_none(),
            Some(inner) => visitor.visit_some(Self::new(inner)),
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value, E> {
        visitor.visit_newtype_struct(self)
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf unit
        unit_struct seq tuple tuple_struct map struct enum identifier ignored_any
    }
}
