//! One entry of a machine's save, which generated code reads as the type that it has.

use super::held;
use super::holding::Holding;
use crate::State;
use crate::engine::{HeldInputs, Kept, TypedState};
use crate::save::codec::Codec;
use crate::save::map::skip_value;
use crate::save::state::{self, ELAPSED, ELAPSED_SECS, EXIT, HISTORY, OWN_ELAPSED};
use crate::save::state::{
    Facts, Loaded, Misplaced, NoExit, NoValue, Schema, check_nested, clock_at,
};
use crate::save::state::{OWN_ELAPSED_SECS, SYNC, VALUE, VARIANT};
use crate::time::Nanos;
use core::marker::PhantomData;
use serde::de::{Error, MapAccess};

const ACTIVE_KEYS: &[&str] = &[
    VARIANT,
    VALUE,
    ELAPSED,
    ELAPSED_SECS,
    OWN_ELAPSED,
    OWN_ELAPSED_SECS,
    EXIT,
    SYNC,
];

#[derive(Clone, Copy)]
pub enum Subject {
    /// A state or a block.
    Active(u16),
    Kept(u16),
    HeldInputs,
    /// A block that a patch has removed.
    Gone,
}

/// The next value of a map.
pub struct Entry<'a, M> {
    pub subject: Subject,
    /// The time in the state, once that has been read.
    pub elapsed: Nanos,
    name: &'static str,
    map: &'a mut M,
    /// What was read beside the value, if the machine had a place for it.
    pub(super) facts: Option<Facts>,
    /// Only a follower may have this, and it is not yet known whether the machine is one.
    pub(super) misplaced: Option<Misplaced>,
}

/// Turns the time that a countdown from `total` has left into the time that has elapsed, and back.
#[must_use]
pub const fn rest_of(total: u64, part: Nanos) -> Nanos {
    Nanos(total.saturating_sub(part.0))
}

impl<'a, 'de, M: MapAccess<'de>> Entry<'a, M> {
    pub(super) const fn new(subject: Subject, name: &'static str, map: &'a mut M) -> Self {
        Self {
            subject,
            elapsed: Nanos::ZERO,
            name,
            map,
            facts: None,
            misplaced: None,
        }
    }

    /// Reads a state or block with no value, or passes over what the machine has no place for.
    pub fn bare(&mut self) -> Result<(), M::Error> {
        match self.subject {
            Subject::Active(_) | Subject::Gone => self.inline::<NoValue>().map(drop),
            Subject::Kept(_) | Subject::HeldInputs => skip_value(self.map),
        }
    }

    /// Reads a state or block with parameters.
    pub fn inline<K: Codec>(&mut self) -> Result<K::Value, M::Error> {
        let schema = Schema::inline(self.name);
        let loaded = state::read::<K, NoExit, M>(self.map, schema, ACTIVE_KEYS)?;
        (self.facts, self.elapsed) = (Some(loaded.facts), clock_at(loaded.facts.elapsed));
        Ok(loaded.value)
    }

    pub fn typed<K, X>(&mut self) -> Result<TypedState<K::Value>, M::Error>
    where
        K: Codec<Value: State<Held: Holding<Exit = X::Value>>>,
        X: Codec,
    {
        let schema = Schema::new(self.name, K::Value::PORTS);
        let Loaded { value, exit, facts } = state::read::<K, X, M>(self.map, schema, ACTIVE_KEYS)?;
        (self.facts, self.elapsed) = (Some(facts), clock_at(facts.elapsed));
        self.misplaced = check_nested(self.name, &value, exit.is_none()).err();
        Ok(TypedState {
            value,
            clock: clock_at(facts.own_elapsed.or(facts.elapsed)),
            held: Holding::of(exit),
        })
    }

    pub fn kept<K: Codec<Value: State>>(&mut self) -> Result<Option<Kept<K::Value>>, M::Error> {
        let (schema, keys) = (
            Schema::kept::<K::Value>(self.name),
            &[VARIANT, VALUE, HISTORY],
        );
        let Loaded { value, facts, .. } = state::read::<K, NoExit, M>(self.map, schema, keys)?;
        check_nested(self.name, &value, false).map_err(Error::custom)?;
        self.facts = Some(facts);
        let history = facts.history;
        Ok(Some(Kept { value, history }))
    }

    pub fn held<K: Codec, const N: usize>(
        &mut self,
        _: PhantomData<K>,
        queue: &mut HeldInputs<K::Value, N>,
    ) -> Result<(), M::Error> {
        held::read::<K::Shared, M, N>(queue, self.map)?;
        self.facts = queue.iter().next().map(|_| Facts::default());
        Ok(())
    }
}
