//! How each stored value is written and read.
//!
//! Generated code names a [`Codec`] wherever it could have named the value's type. That way a type
//! with no serde impls fails in one place, its [`Declared`], and not in each use.

use crate::engine::{Blank, Fields};
use core::marker::PhantomData;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Serde's two traits as one. As supertraits, each would be reported by itself.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be saved",
    label = "`#[graph(serde)]` has to save this",
    note = "add `#[derive(Serialize, Deserialize)]` to `{Self}`, or `#[graph(serde)]` if it is a graph or a machine",
    note = "a `Task` or a boxed `Script` can never be saved: keep it in an item without `#[graph(serde)]`"
)]
pub trait Saved: Sized {
    fn save<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error>;

    fn load<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error>;
}

#[diagnostic::do_not_recommend]
impl<T: Serialize + DeserializeOwned> Saved for T {
    fn save<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.serialize(serializer)
    }

    fn load<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::deserialize(deserializer)
    }
}

pub trait Codec {
    type Value;

    /// A codec that does the same and is the same for every item, so that its code is built once.
    type Shared: Codec<Value = Self::Value>;

    /// Whether a state of this type has anything to write.
    const IS_WRITTEN: bool = true;

    fn save<S: Serializer>(value: &Self::Value, serializer: S) -> Result<S::Ok, S::Error>;

    fn load<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self::Value, D::Error>;
}

/// Stands for a type that an item stores.
pub trait Declared {
    type Value: Saved;
}

/// Stands for a type that a `where` clause vouches for.
pub struct Generic<T>(PhantomData<T>);

impl<T: Saved> Declared for Generic<T> {
    type Value = T;
}

/// A value by its own serde impls.
pub struct Serde<T>(PhantomData<T>);

impl<T: Declared> Codec for Serde<T> {
    type Value = T::Value;
    type Shared = Serde<Generic<T::Value>>;

    fn save<S: Serializer>(value: &T::Value, serializer: S) -> Result<S::Ok, S::Error> {
        value.save(serializer)
    }

    fn load<'de, D: Deserializer<'de>>(deserializer: D) -> Result<T::Value, D::Error> {
        Saved::load(deserializer)
    }
}

/// A graph's inline state with the exits `E`, by its parameters.
pub struct Inline<K, E>(PhantomData<(K, E)>);

impl<K: Codec, E> Codec for Inline<K, E> {
    type Value = Fields<K::Value, E>;
    type Shared = Self;

    fn save<S: Serializer>(value: &Self::Value, serializer: S) -> Result<S::Ok, S::Error> {
        K::save(&value.0, serializer)
    }

    fn load<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self::Value, D::Error> {
        K::load(deserializer).map(Fields::new)
    }
}

/// A state with no value. It passes over one that it had before a patch.
pub struct Valueless<T>(PhantomData<T>);

impl<T: Blank> Codec for Valueless<T> {
    type Value = T;
    type Shared = Self;
    const IS_WRITTEN: bool = false;

    fn save<S: Serializer>(_: &T, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_unit()
    }

    fn load<'de, D: Deserializer<'de>>(deserializer: D) -> Result<T, D::Error> {
        IgnoredAny::deserialize(deserializer).map(|IgnoredAny| T::BLANK)
    }
}

/// Serializes a value by its codec.
pub(super) struct Save<'a, K: Codec>(pub &'a K::Value);

impl<K: Codec> Serialize for Save<'_, K> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        K::save(self.0, serializer)
    }
}

/// Deserializes a value by its codec.
pub(super) struct Load<K: Codec>(pub K::Value);

impl<'de, K: Codec> Deserialize<'de> for Load<K> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        K::load(deserializer).map(Self)
    }
}
