//! Times that are too long for TOML, whose integers are signed.

use super::map::Sink;
use serde::de::MapAccess;

const NANOS_PER_SEC: u64 = 1_000_000_000;

/// A time as it is written: under a key that ends in `_ns`, and if need be one in `_secs`.
pub(super) struct Time {
    pub secs: u64,
    pub nanos: u64,
}

impl Time {
    pub const fn of(nanos: u64, is_human_readable: bool) -> Self {
        if is_human_readable && nanos > i64::MAX as u64 {
            Self {
                secs: nanos / NANOS_PER_SEC,
                nanos: nanos % NANOS_PER_SEC,
            }
        } else {
            Self { secs: 0, nanos }
        }
    }

    pub const fn total(self) -> u64 {
        (self.secs.saturating_mul(NANOS_PER_SEC)).saturating_add(self.nanos)
    }

    /// Writes a time, if there is one.
    pub fn write<S: Sink>(
        [nanos_key, secs_key]: [&str; 2],
        time: Option<u64>,
        sink: &mut S,
    ) -> Result<(), S::Error> {
        let Some(time) = time else { return Ok(()) };
        let Self { secs, nanos } = Self::of(time, sink.is_human_readable());
        sink.entry(nanos_key, &nanos)?;
        sink.optional(secs_key, (secs > 0).then_some(secs))
    }

    /// Adds the map's next value to `time`, in the unit that its `key` ends in.
    pub fn add<'de, M: MapAccess<'de>>(
        time: &mut Option<u64>,
        key: &str,
        map: &mut M,
    ) -> Result<(), M::Error> {
        let unit = if key.ends_with("_ns") {
            1
        } else {
            NANOS_PER_SEC
        };
        let part = map.next_value::<u64>()?.saturating_mul(unit);
        *time = Some(time.unwrap_or(0).saturating_add(part));
        Ok(())
    }
}
