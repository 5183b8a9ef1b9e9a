//! What the saves of graphs and of machines have in common.

use super::codec::{Codec, Load, Save};
use super::map::{Keys, Sink};
use super::record::required;
use crate::engine::{Item, Phase};
use serde::de::{Error, MapAccess};

/// The newest version of the format, which is the one that is written.
const VERSION: u32 = 2;

/// It sorts before every other key, so it comes first even through a sorted map.
pub(super) const FORMAT: &str = "format";
pub(super) const STATUS: &str = "status";
pub(super) const VARS: &str = "vars";
pub(super) const STATES: &str = "states";
pub(super) const UNFINISHED: &str = "unfinished";

/// Writes the entries that come before the states.
pub(super) fn write_head<V: Codec, S: Sink>(
    phase: Phase,
    vars: &V::Value,
    sink: &mut S,
) -> Result<(), S::Error> {
    sink.entry(FORMAT, &VERSION)?;
    sink.entry(STATUS, &phase)?;
    sink.entry(VARS, &Save::<V>(vars))
}

/// Reads an item's map, and gives its phase and its vars. `read_other` takes the value of each key
/// that is not of the head, and returns how many active states that held.
pub(super) fn read<'de, I: Item, V: Codec, M: MapAccess<'de>>(
    mut map: M,
    keys: &'static [&'static str],
    mut read_other: impl FnMut(&str, &mut M) -> Result<usize, M::Error>,
) -> Result<(Phase, V::Value), M::Error> {
    let (mut keys, mut active) = (Keys::new(keys), 0);
    let (mut version, mut phase, mut vars) = (None, None, None);
    while let Some(key) = keys.next(&mut map)? {
        match key {
            FORMAT => version = Some(check_version(map.next_value()?)?),
            STATUS => phase = Some(map.next_value()?),
            VARS => vars = Some(map.next_value::<Load<V>>()?.0),
            _ => active += read_other(key, &mut map)?,
        }
    }
    required::<(), M::Error>(version, FORMAT)?;
    let phase = match required(phase, STATUS)? {
        Phase::Finished if !I::AUTO_RESTART => Phase::Halted,
        phase => phase,
    };
    if matches!(phase, Phase::Running | Phase::Paused) != (active > 0) {
        let states = if active > 0 { "an" } else { "no" };
        return Err(Error::custom(format_args!(
            "`{}` is saved as {phase:?}, but with {states} active state",
            I::NAME
        )));
    }
    Ok((phase, required(vars, VARS)?))
}

fn check_version<E: Error>(version: u32) -> Result<(), E> {
    match version {
        0 => Err(E::custom("there is no version 0 of the save format")),
        1..=VERSION => Ok(()),
        _ => Err(E::custom(format_args!(
            "the save has format version {version}, which is newer than this program can read (up to {VERSION})"
        ))),
    }
}

pub(super) fn unknown_state<I: Item, E: Error>(state: &str) -> E {
    E::custom(format_args!(
        "the save has `{state}` active, but `{}` has no such state",
        I::NAME
    ))
}
