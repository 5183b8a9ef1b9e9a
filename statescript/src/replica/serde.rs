//! A replica as serde's bytes, and a ledger as a part of a save.

use super::ledger::Ledger;
use super::level::{reason_code, reason_of};
use super::packet::Replica;
use crate::formats;
use crate::time::Nanos;
use core::fmt;
use serde::de::{Error, SeqAccess, Unexpected, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

impl Serialize for Replica {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // Not every text format has bytes, and each has lists.
        if serializer.is_human_readable() {
            serializer.collect_seq(self.as_bytes())
        } else {
            serializer.serialize_bytes(self.as_bytes())
        }
    }
}

impl<'de> Deserialize<'de> for Replica {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if !deserializer.is_human_readable() {
            deserializer.deserialize_bytes(ReplicaVisitor)
        } else if formats::needs_hints::<D::Error>() {
            deserializer.deserialize_seq(ReplicaVisitor)
        } else {
            // Inside a tagged enum, serde calls even a binary format human-readable.
            deserializer.deserialize_any(ReplicaVisitor)
        }
    }
}

struct ReplicaVisitor;

impl<'de> Visitor<'de> for ReplicaVisitor {
    type Value = Replica;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the bytes of a replica")
    }

    fn visit_bytes<E: Error>(self, bytes: &[u8]) -> Result<Replica, E> {
        Replica::from_bytes(bytes).map_err(E::custom)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<Replica, A::Error> {
        let (mut bytes, mut len) = ([0; Replica::MAX_LEN], 0);
        while let Some(byte) = seq.next_element()? {
            let Some(place) = bytes.get_mut(len) else {
                return Err(Error::invalid_length(len + 1, &self));
            };
            *place = byte;
            len += 1;
        }
        self.visit_bytes(&bytes[..len])
    }
}

impl Serialize for Ledger {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self {
            changes,
            activation,
            resets,
            last_exit,
            follows,
            applied_time: Nanos(time),
        } = *self;
        let last_exit = reason_code(last_exit);
        (changes, activation, resets, last_exit, follows, time).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Ledger {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (changes, activation, resets, code, follows, time) =
            Deserialize::deserialize(deserializer)?;
        let last_exit = reason_of(code).ok_or_else(|| {
            Error::invalid_value(Unexpected::Unsigned(code.into()), &"0, 1 or 2 as a reason")
        })?;
        Ok(Self {
            changes,
            activation,
            resets,
            last_exit,
            follows,
            applied_time: Nanos(time),
        })
    }
}
