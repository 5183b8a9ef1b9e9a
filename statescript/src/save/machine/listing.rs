//! Writes those of a machine's contents that belong under one key of its save.

use super::held::Queue;
use super::holding::Holding;
use super::keys::{BLOCKS, HELD, KEPT, WHILE};
use crate::State;
use crate::engine::{Blank, Clock, Held, HeldInputs, Kept, Streak, TypedState};
use crate::hierarchy::Hierarchy;
use crate::replica::private::Ledger;
use crate::save::codec::Codec;
use crate::save::item::{STATES, UNFINISHED};
use crate::save::map::{Map, Sink};
use crate::save::state::{Facts, HISTORY, NoExit, NoValue, Schema, Writer, check_nested};
use crate::time::Nanos;
use core::marker::PhantomData;
use serde::ser;

/// Generated code tells it everything, so that an item needs one method for all the keys.
pub struct Listing<'a, S> {
    /// The key whose map is being written, or `None` for the entries that are not maps.
    pub(super) key: Option<&'static str>,
    pub(super) names: &'static [&'static str],
    pub(super) hierarchy: Hierarchy,
    pub(super) ledgers: &'a [Ledger],
    pub(super) sink: &'a mut S,
}

type Written<S> = Result<(), <S as Sink>::Error>;

impl<S: Sink> Listing<'_, S> {
    /// The state's name, if `key` is the one that is being written.
    fn name_under(&self, key: &str, state: u16) -> Option<&'static str> {
        (self.key == Some(key)).then(|| self.names[usize::from(state)])
    }

    /// The active state of a lane, if it has one, with no value and no clock.
    pub fn plain(&mut self, state: Option<u16>) -> Written<S> {
        match state.filter(|&state| self.hierarchy.block(state).is_none()) {
            Some(state) => self.bare(state, None),
            None => Ok(()),
        }
    }

    /// An active state or block with no value.
    pub fn bare(&mut self, state: u16, elapsed: Option<Nanos>) -> Written<S> {
        self.inline::<NoValue>(state, &Blank::BLANK, elapsed)
    }

    /// An active state or block with parameters.
    pub fn inline<K: Codec>(
        &mut self,
        state: u16,
        value: &K::Value,
        elapsed: Option<Nanos>,
    ) -> Written<S> {
        let block = self.hierarchy.position(state);
        let Some(name) = self.name_under(block.map_or(STATES, |_| BLOCKS), state) else {
            return Ok(());
        };
        let has_level = |_: &usize| !self.hierarchy.is_parallel(state);
        let ledger = (block.filter(has_level)).and_then(|index| self.ledgers.get(index + 1));
        let facts = Facts {
            elapsed: elapsed.map(|time| time.0),
            ledger: ledger.copied(),
            ..Facts::default()
        };
        let writer = Writer::<K::Shared, NoExit>::new(Schema::inline(name), value, facts);
        self.sink.entry(name, &Map(writer))
    }

    /// An active state that is typed.
    pub fn typed<K, X>(
        &mut self,
        state: u16,
        typed: &TypedState<K::Value>,
        elapsed: Option<Nanos>,
    ) -> Written<S>
    where
        K: Codec<Value: State<Held: Holding<Exit = X::Value>>>,
        X: Codec,
    {
        let Some(name) = self.name_under(STATES, state) else {
            return Ok(());
        };
        if !self.ledgers.first().is_some_and(Ledger::follows) {
            check_nested(name, &typed.value, !typed.held.is_holding())
                .map_err(ser::Error::custom)?;
        }
        let own = typed.clock.nanos();
        let elapsed = elapsed.map(|time| time.0).or(own);
        let facts = Facts {
            elapsed,
            own_elapsed: own.filter(|_| own != elapsed),
            ..Facts::default()
        };
        let schema = Schema::new(name, K::Value::PORTS);
        let mut writer = Writer::<K::Shared, X::Shared>::new(schema, &typed.value, facts);
        writer.exit = typed.held.exit();
        self.sink.entry(name, &Map(writer))
    }

    pub fn kept<K: Codec<Value: State>>(
        &mut self,
        state: u16,
        kept: &Option<Kept<K::Value>>,
    ) -> Written<S> {
        let (Some(name), Some(Kept { value, history })) = (self.name_under(KEPT, state), kept)
        else {
            return Ok(());
        };
        let facts = Facts {
            history: *history,
            ..Facts::default()
        };
        let writer = Writer::<K::Shared, NoExit>::new(Schema::kept::<K::Value>(name), value, facts);
        self.sink.entry(name, &Map(writer))
    }

    pub fn history(&mut self, block: u16, child: Option<u16>) -> Written<S> {
        match (self.name_under(HISTORY, block), child) {
            (Some(name), Some(child)) => self.sink.entry(name, &self.names[usize::from(child)]),
            _ => Ok(()),
        }
    }

    pub fn streak(&mut self, key: &str, streak: Streak) -> Written<S> {
        let time = streak.time().filter(|_| self.key == Some(WHILE));
        self.sink.optional(key, time.map(|time| time.0))
    }

    pub fn held<K: Codec, const N: usize>(
        &mut self,
        _: PhantomData<K>,
        held: &HeldInputs<K::Value, N>,
    ) -> Written<S> {
        let is_written = self.key.is_none() && held.iter().next().is_some();
        (self.sink).optional(HELD, is_written.then_some(Queue::<K::Shared, N>(held)))
    }

    pub fn unfinished(&mut self, is_unfinished: bool) -> Written<S> {
        let is_written = self.key.is_none() && is_unfinished;
        self.sink.optional(UNFINISHED, is_written.then_some(true))
    }
}
