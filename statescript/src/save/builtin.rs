//! The library's own types, as states and in vars.

use super::names::load_name;
use super::time::Time;
use crate::engine::Activation;
use crate::engine::{Phase, Watch};
use crate::time::Nanos;
use crate::{Done, FixedStep, Never, Reason, Repeat, Status, Tag, Tick, Timer};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Saves an enum of unit variants as the variant's name.
macro_rules! by_name {
    ($($ty:ident { $($variant:ident),* })*) => {$(
        impl Serialize for $ty {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(match self { $(Self::$variant => stringify!($variant)),* })
            }
        }

        impl<'de> Deserialize<'de> for $ty {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let index = load_name(deserializer, &[$(stringify!($variant)),*])?;
                Ok([$(Self::$variant),*][index])
            }
        }
    )*};
}

by_name! {
    Done { Done }
    Phase { Ready, Running, Paused, Halted, Finished }
    Reason { Finished, Aborted, Disabled, Interrupted }
    Status { Ready, Running, Paused, Halted }
}

/// Saves a type as its stored form, which keeps the format apart from the layout in memory.
macro_rules! stored_as {
    ($ty:ty, $stored:ty, |$value:ident| $store:expr, |$loaded:ident| $load:expr) => {
        impl Serialize for $ty {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let $value = self;
                <$stored as Serialize>::serialize(&$store, serializer)
            }
        }

        impl<'de> Deserialize<'de> for $ty {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let $loaded = <$stored as Deserialize>::deserialize(deserializer)?;
                Ok($load)
            }
        }
    };
}

/// Declares the stored form of a type with two times. A human-readable format has a second form,
/// for when one of them is long.
macro_rules! with_times {
    (
        $name:literal, $expecting:literal,
        $stored:ident, $long:ident { $($ns:ident + $secs:ident),* $(; $other:ident: $ty:ty)? }
    ) => {
        #[derive(Serialize, Deserialize)]
        #[serde(remote = "Self", rename = $name, expecting = $expecting, deny_unknown_fields)]
        struct $stored { $($ns: u64,)* $($other: $ty)? }

        #[derive(Serialize, Deserialize)]
        #[serde(rename = $name, expecting = $expecting, deny_unknown_fields)]
        struct $long { $($ns: u64,)* $($other: $ty,)? $(#[serde(default)] $secs: u64),* }

        impl Serialize for $stored {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                $(let $ns = Time::of(self.$ns, serializer.is_human_readable());)*
                if $($ns.secs == 0)&&* {
                    return Self::serialize(self, serializer);
                }
                $long { $($ns: $ns.nanos, $secs: $ns.secs,)* $($other: self.$other)? }
                    .serialize(serializer)
            }
        }

        impl<'de> Deserialize<'de> for $stored {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                if !deserializer.is_human_readable() {
                    return Self::deserialize(deserializer);
                }
                let long = $long::deserialize(deserializer)?;
                Ok(Self {
                    $($ns: Time { secs: long.$secs, nanos: long.$ns }.total(),)*
                    $($other: long.$other)?
                })
            }
        }
    };
}

with_times! {
    "Timer", "a saved Timer",
    StoredTimer, LongTimer { duration_ns + duration_secs, elapsed_ns + elapsed_secs }
}

stored_as!(
    Timer,
    StoredTimer,
    |timer| StoredTimer {
        duration_ns: timer.duration.0,
        elapsed_ns: timer.elapsed.0,
    },
    |stored| Self {
        duration: Nanos(stored.duration_ns),
        elapsed: Nanos(stored.elapsed_ns),
    }
);

with_times! {
    "Tick", "a saved Tick",
    StoredTick, LongTick {
        period_ns + period_secs, elapsed_ns + elapsed_secs; max_catch_up: Option<u32>
    }
}

impl StoredTick {
    fn checked<E: Error>(self) -> Result<Tick, E> {
        if self.elapsed_ns >= self.period_ns.max(1) {
            return Err(E::custom(
                "a tick's `elapsed_ns` must be less than its `period_ns`, or zero",
            ));
        }
        let (period, elapsed) = (Nanos(self.period_ns), Nanos(self.elapsed_ns));
        let max_catch_up = self.max_catch_up.unwrap_or(u32::MAX);
        Ok(Tick::from_parts(period, elapsed, max_catch_up))
    }
}

stored_as!(
    Tick,
    StoredTick,
    |tick| StoredTick {
        period_ns: tick.period().0,
        elapsed_ns: tick.elapsed().0,
        max_catch_up: Some(tick.max_catch_up).filter(|&cap| cap != u32::MAX),
    },
    |stored| stored.checked::<D::Error>()?
);

#[derive(Serialize, Deserialize)]
#[serde(rename = "Repeat", expecting = "a saved Repeat", deny_unknown_fields)]
struct StoredRepeat {
    tick: Tick,
    firings_left: u32,
}

stored_as!(
    Repeat,
    StoredRepeat,
    |repeat| StoredRepeat {
        tick: repeat.tick.value,
        firings_left: repeat.firings_left,
    },
    |stored| Self {
        tick: Activation::new(stored.tick),
        firings_left: stored.firings_left,
    }
);

stored_as!(FixedStep, Tick, |step| step.0, |tick| Self(tick));
stored_as!(Watch, bool, |watch| watch.0, |side| Self(side));

/// A tag is written as its text. It cannot be read back, since it borrows that for ever.
impl Serialize for Tag {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}

impl Serialize for Never {
    fn serialize<S: Serializer>(&self, _: S) -> Result<S::Ok, S::Error> {
        match *self {}
    }
}

impl<'de> Deserialize<'de> for Never {
    fn deserialize<D: Deserializer<'de>>(_: D) -> Result<Self, D::Error> {
        Err(Error::custom("the save has an exit where none can be"))
    }
}
