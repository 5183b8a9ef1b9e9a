//! A value of the user's as entries of a map.
//!
//! Some formats lose what a save depends on: TOML leaves out a `None`, and postcard writes only the
//! number of a variant. An entry whose key has a suffix carries that instead.

mod empty;
mod form;
mod variant;

use super::codec::{Codec, Save};
use super::map::{Keys, Sink, next_key, skip_value};
use crate::engine::position;
use core::marker::PhantomData;
use empty::Empty;
use form::Form;
use serde::de::{Error, MapAccess};
use variant::{AsVariant, Variant};

const EMPTY: &str = "#empty";
const VARIANT: &str = "#variant";

/// Writes `value` under `key`. With `may_omit`, the reader takes its absence for a `None` or a unit.
pub(super) fn write<K: Codec, S: Sink>(
    key: &str,
    value: &K::Value,
    may_omit: bool,
    sink: &mut S,
) -> Result<(), S::Error> {
    let (value, is_text) = (Save::<K>(value), sink.is_human_readable());
    match Form::of(&value, is_text) {
        Form::Empty { somes: 0 } if is_text && may_omit => return Ok(()),
        // MessagePack too writes `Some(None)` as it does `None`.
        Form::Empty { somes } if is_text || somes > 0 => return sink.note(key, EMPTY, &somes),
        Form::Variant(name) if !is_text && Variant::can_hold(name) => {
            sink.note(key, VARIANT, &name)?;
        }
        _ => {}
    }
    sink.entry(key, &value)
}

/// A value that is being read.
pub struct Field<T> {
    pub value: Option<T>,
    /// Whether it came from an entry of its own, which an edit may have put beside an `#empty`.
    is_spelled_out: bool,
}

impl<T> Field<T> {
    pub const ABSENT: Self = Self {
        value: None,
        is_spelled_out: false,
    };

    /// The value, or else the `None` or unit that `write` may omit.
    pub(super) fn or_omitted<K: Codec<Value = T>, E: Error>(self) -> Option<T> {
        self.value.or_else(|| K::load(Empty::<E>::new(0)).ok())
    }
}

/// Reads a map in which some of the entries are users' values.
pub struct Fields<M> {
    map: M,
    names: &'static [&'static str],
    /// Set where the format gives the names, so that any other is a mistake and not a patch's doing.
    fixed: Option<Keys>,
    /// The index of the name that was read last, and whether `#empty` followed it.
    current: (usize, bool),
    /// What the last `#variant` said, and of which name.
    variant: Option<(usize, Variant)>,
}

impl<'de, M: MapAccess<'de>> Fields<M> {
    /// Passes over the entries that are not among `names`.
    pub const fn among(names: &'static [&'static str], map: M) -> Self {
        Self {
            map,
            names,
            fixed: None,
            current: (0, false),
            variant: None,
        }
    }

    /// Refuses the entries that are not among `names`, and those that come twice.
    pub(super) fn only(names: &'static [&'static str], map: M) -> Self {
        Self {
            fixed: Some(Keys::new(names)),
            ..Self::among(names, map)
        }
    }

    /// The index of the next name. The caller reads its value.
    pub fn next_index(&mut self) -> Result<Option<usize>, M::Error> {
        loop {
            let (names, fixed) = (self.names, &mut self.fixed);
            match next_key(&mut self.map, |key| look_up(key, names, fixed.as_mut()))? {
                None => return Ok(None),
                Some(None) => skip_value(&mut self.map)?,
                Some(Some((index, VARIANT))) => {
                    self.variant = Some((index, self.map.next_value()?));
                }
                Some(Some((index, suffix))) => {
                    self.current = (index, suffix == EMPTY);
                    return Ok(Some(index));
                }
            }
        }
    }

    /// Says that the value under `key` is the variant with this place in its enum.
    pub(super) fn expect_variant(&mut self, key: &str, place: usize) {
        self.variant = position(self.names, key).map(|index| (index, Variant::At(place as u32)));
    }

    /// The map, from which to read a value that is the format's own and so is never `#empty`.
    pub(super) fn map(&mut self) -> Result<&mut M, M::Error> {
        match self.current {
            (_, false) => Ok(&mut self.map),
            (index, true) => Err(Error::custom(format_args!(
                "`{}` cannot be empty",
                self.names[index]
            ))),
        }
    }

    pub fn read<K: Codec>(&mut self, field: &mut Field<K::Value>) -> Result<(), M::Error> {
        self.read_shared::<K::Shared>(field)
    }

    fn read_shared<K: Codec>(&mut self, field: &mut Field<K::Value>) -> Result<(), M::Error> {
        let (index, is_empty) = self.current;
        if is_empty {
            let empty = Empty::<M::Error>::new(self.map.next_value()?);
            if !field.is_spelled_out {
                field.value = Some(K::load(empty)?);
            }
            return Ok(());
        }
        if field.is_spelled_out {
            return Err(Error::duplicate_field(self.names[index]));
        }
        let variant = self.variant.as_ref().filter(|(of, _)| *of == index);
        let seed = AsVariant::<K>(variant.map(|(_, variant)| variant), PhantomData);
        field.value = Some(self.map.next_value_seed(seed)?);
        field.is_spelled_out = true;
        Ok(())
    }
}

/// The index of the key's name, and its suffix.
fn look_up<E: Error>(
    key: &str,
    names: &'static [&'static str],
    fixed: Option<&mut Keys>,
) -> Result<Option<(usize, &'static str)>, E> {
    let noted = [EMPTY, VARIANT]
        .into_iter()
        .find_map(|suffix| Some((position(names, key.strip_suffix(suffix)?)?, suffix)));
    match (noted, fixed) {
        (Some(noted), _) => Ok(Some(noted)),
        (None, Some(fixed)) => fixed.admit(key).map(|index| Some((index, ""))),
        (None, None) => Ok(position(names, key).map(|index| (index, ""))),
    }
}
