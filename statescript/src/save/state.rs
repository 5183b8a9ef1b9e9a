//! What a save holds of one state: its value, and what its graph or machine keeps beside that.

use super::codec::{Codec, Generic, Serde, Valueless};
use super::map::{Map, ReadMap, Sink, Text, WriteMap};
use super::names::{Each, List, OneOf};
use super::time::Time;
use super::value::{self, Field, Fields};
use crate::engine::{Bare, Bits, Clock, PortNames, Walker, position};
use crate::info::NodeKind;
use crate::replica::private::Ledger;
use crate::{Info, Never, State};
use core::fmt;
use core::marker::PhantomData;
use core::time::Duration;
use serde::de::{self, MapAccess};

/// Only version 1 wrote it.
pub(super) const VARIANT: &str = "variant";
pub(super) const VALUE: &str = "value";
pub(super) const ELAPSED: &str = "elapsed_ns";
pub(super) const ELAPSED_SECS: &str = "elapsed_secs";
pub(super) const OWN_ELAPSED: &str = "own_elapsed_ns";
pub(super) const OWN_ELAPSED_SECS: &str = "own_elapsed_secs";
pub(super) const OPEN: &str = "open";
pub(super) const EXIT: &str = "exit";
pub(super) const HISTORY: &str = "history";
pub(super) const INSTANCES: &str = "instances";
pub(super) const SYNC: &str = "sync";

/// The codec for the exit of a state that cannot hold one.
pub(super) type NoExit = Serde<Generic<Never>>;

/// The codec for the value of a machine's state that has none.
pub(super) type NoValue = Valueless<Bare<Never>>;

/// The names that a state's entries go by.
#[derive(Clone, Copy)]
pub(super) struct Schema {
    name: &'static str,
    subgraphs: &'static [&'static str],
    variants: &'static [&'static str],
    /// The nested item, if it may have a history.
    nested: Option<&'static Info>,
}

impl Schema {
    pub const fn new(name: &'static str, [.., subgraphs, variants]: PortNames) -> Self {
        Self {
            name,
            subgraphs,
            variants,
            nested: None,
        }
    }

    pub const fn inline(name: &'static str) -> Self {
        Self::new(name, [&[]; 4])
    }

    pub const fn kept<T: State>(name: &'static str) -> Self {
        Self {
            nested: T::TYPE_INFO.nested,
            ..Self::new(name, T::PORTS)
        }
    }

    fn nested_states(self) -> impl Iterator<Item = &'static str> {
        let nodes = self.nested.into_iter().flat_map(Info::nodes);
        nodes
            .filter(|node| node.kind() == NodeKind::State)
            .map(|node| node.name())
    }
}

/// The entries that do not depend on the state's type.
#[derive(Clone, Copy, Default)]
pub(super) struct Facts {
    pub elapsed: Option<u64>,
    /// The clock of a `timed` state, where that differs from its machine's.
    pub own_elapsed: Option<u64>,
    pub open_subgraphs: u64,
    pub open_variants: u64,
    pub history: Option<u16>,
    /// What a block of a replicated machine has counted.
    pub ledger: Option<Ledger>,
}

/// A state to write. `K` is the codec of its value, and `X` that of an exit which it holds.
pub(super) struct Writer<'a, K: Codec, X: Codec> {
    schema: Schema,
    value: &'a K::Value,
    pub exit: Option<&'a X::Value>,
    facts: Facts,
}

impl<'a, K: Codec, X: Codec> Writer<'a, K, X> {
    pub const fn new(schema: Schema, value: &'a K::Value, facts: Facts) -> Self {
        Self {
            schema,
            value,
            exit: None,
            facts,
        }
    }
}

impl<K: Codec, X: Codec> WriteMap for Writer<'_, K, X> {
    fn write<S: Sink>(&self, sink: &mut S) -> Result<(), S::Error> {
        let Self { schema, facts, .. } = *self;
        let open = chosen(schema.subgraphs, facts.open_subgraphs)
            .chain(chosen(schema.variants, facts.open_variants));
        let history = (facts.history).and_then(|state| schema.nested_states().nth(state.into()));
        if K::IS_WRITTEN {
            value::write::<K, S>(VALUE, self.value, true, sink)?;
        }
        Time::write([ELAPSED, ELAPSED_SECS], facts.elapsed, sink)?;
        Time::write([OWN_ELAPSED, OWN_ELAPSED_SECS], facts.own_elapsed, sink)?;
        sink.optional(OPEN, open.clone().next().map(|_| List(open)))?;
        if let Some(exit) = self.exit {
            value::write::<X, S>(EXIT, exit, false, sink)?;
        }
        sink.optional(HISTORY, history)?;
        sink.optional(SYNC, facts.ledger)
    }
}

fn chosen(names: &[&'static str], set: u64) -> impl Iterator<Item = &'static str> + Clone {
    (0..names.len())
        .filter(move |&index| set.has(index))
        .map(|index| names[index])
}

/// A state as it was read.
pub(super) struct Loaded<V, E> {
    pub value: V,
    pub exit: Option<E>,
    pub facts: Facts,
}

/// Reads the map's next value as a state that may have the entries `keys`.
pub(super) fn read<'de, K: Codec, X: Codec, M: MapAccess<'de>>(
    map: &mut M,
    schema: Schema,
    keys: &'static [&'static str],
) -> Result<Loaded<K::Value, X::Value>, M::Error> {
    map.next_value_seed(Map(Reader::<K::Shared, X::Shared>(
        schema,
        keys,
        PhantomData,
    )))
}

struct Reader<K, X>(Schema, &'static [&'static str], PhantomData<(K, X)>);

impl<K: Codec, X: Codec> ReadMap for Reader<K, X> {
    type Value = Loaded<K::Value, X::Value>;
    const EXPECTED: &'static str = "a saved state";

    fn read<'de, M: MapAccess<'de>>(self, map: M) -> Result<Self::Value, M::Error> {
        let Self(schema, keys, _) = self;
        let (mut fields, mut state) = (Fields::only(keys, map), Partial::<K, X>::new(schema));
        while let Some(index) = fields.next_index()? {
            state.read(keys[index], &mut fields)?;
        }
        state.finish()
    }
}

/// A state of which some entries have been read.
pub(super) struct Partial<K: Codec, X: Codec> {
    schema: Schema,
    value: Field<K::Value>,
    exit: Field<X::Value>,
    facts: Facts,
}

impl<K: Codec, X: Codec> Partial<K, X> {
    pub fn new(schema: Schema) -> Self {
        Self {
            schema,
            value: Field::ABSENT,
            exit: Field::ABSENT,
            facts: Facts::default(),
        }
    }

    pub fn read<'de, M: MapAccess<'de>>(
        &mut self,
        key: &str,
        fields: &mut Fields<M>,
    ) -> Result<(), M::Error> {
        match key {
            VALUE => fields.read::<K>(&mut self.value),
            EXIT => fields.read::<X>(&mut self.exit),
            _ => self.facts.read(key, self.schema, fields),
        }
    }

    pub fn finish<E: de::Error>(self) -> Result<Loaded<K::Value, X::Value>, E> {
        let (name, exit, facts) = (self.schema.name, self.exit.value, self.facts);
        let value = self.value.or_omitted::<K, E>();
        let value =
            value.ok_or_else(|| E::custom(format_args!("the save has no value for `{name}`")))?;
        Ok(Loaded { value, exit, facts })
    }
}

impl Facts {
    fn read<'de, M: MapAccess<'de>>(
        &mut self,
        key: &str,
        schema: Schema,
        fields: &mut Fields<M>,
    ) -> Result<(), M::Error> {
        let map = fields.map()?;
        match key {
            ELAPSED | ELAPSED_SECS => Time::add(&mut self.elapsed, key, map)?,
            OWN_ELAPSED | OWN_ELAPSED_SECS => Time::add(&mut self.own_elapsed, key, map)?,
            INSTANCES => {
                return Err(de::Error::custom(format_args!(
                    "`{}` is saved as a pool, but is not one",
                    schema.name
                )));
            }
            SYNC => self.ledger = Some(map.next_value()?),
            VARIANT => {
                let place = map.next_value_seed(OneOf(schema.variants))?;
                fields.expect_variant(VALUE, place);
            }
            // A port or a state that a patch removed is forgotten.
            OPEN => map.next_value_seed(Each(&mut |port| {
                if let Some(index) = position(schema.subgraphs, port) {
                    self.open_subgraphs.insert(index);
                } else if let Some(index) = position(schema.variants, port) {
                    self.open_variants.insert(index);
                }
            }))?,
            _ => map.next_value_seed(Text(&mut |name| {
                let index = schema.nested_states().position(|state| state == name);
                self.history = index.map(|index| index as u16);
            }))?,
        }
        Ok(())
    }
}

/// The same set in another width, which has room for it.
pub(super) fn convert<B: Bits>(mut set: impl Bits) -> B {
    let mut converted = B::EMPTY;
    while let Some(index) = set.pop() {
        converted.insert(index);
    }
    converted
}

/// A clock that shows `elapsed`. It starts from zero if the save was not keeping this time.
pub(super) fn clock_at<C: Clock>(elapsed: Option<u64>) -> C {
    let mut clock = C::START;
    clock.tick(Duration::from_nanos(elapsed.unwrap_or(0)));
    clock
}

/// Checks that a nested item is under way if it `should_run`, and else is not.
pub(super) fn check_nested<S: State>(
    name: &'static str,
    value: &S,
    should_run: bool,
) -> Result<(), Misplaced> {
    let mut runs = AnyState(false);
    value.__walk(&mut runs);
    if S::NESTED && runs.0 != should_run {
        return Err(Misplaced { name, should_run });
    }
    Ok(())
}

struct AnyState(bool);

impl Walker for AnyState {
    fn state(&mut self, _: u16, _: &'static str) {
        self.0 = true;
    }

    fn inside(&mut self, _: u16, _: &impl State) {}
}

/// A nested item whose status does not fit its place.
pub(super) struct Misplaced {
    name: &'static str,
    should_run: bool,
}

impl fmt::Display for Misplaced {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let problem = if self.should_run {
            "is active, but the item in it is not running"
        } else {
            "has ended, but the item in it is still running"
        };
        write!(f, "`{}` {problem}", self.name)
    }
}
