//! The context, input and exit of every case. `oracle/world.py` is the same in Python.

use core::fmt::{Debug, Display};
use core::time::Duration;

use serde::{Deserialize, Serialize};
use statescript::prelude::*;

pub const EXTENSION: Duration = Duration::from_millis(150);

/// A duration that is worked out at run time, and is never zero.
pub fn span(number: u32) -> Duration {
    Duration::from_millis(150) * (number % 4 + 1)
}

/// The `for` of an input that is dropped once it is that many milliseconds old.
pub fn just_under(millis: u64) -> Duration {
    Duration::from_nanos(millis * 1_000_000 - 1)
}

pub fn millis(time: Duration) -> u32 {
    assert_eq!(
        time.subsec_nanos() % 1_000_000,
        0,
        "scripts deal in whole milliseconds"
    );
    time.as_millis().try_into().unwrap()
}

pub fn found_if(holds: bool, value: u32) -> Option<u32> {
    holds.then_some(value)
}

#[derive(Clone, Debug, PartialEq, Hash, Serialize, Deserialize)]
pub enum Input {
    Poke,
    Shout(u32),
}

#[derive(Clone, Debug, PartialEq, Hash, Serialize, Deserialize, ExitEvents)]
pub enum Outcome {
    Win(u32),
    Lose,
}

/// The type of a choice that works something out.
pub trait Verdict {
    fn new(is_first_port: bool, payload: u32) -> Self;
}

impl Verdict for Outcome {
    fn new(is_first_port: bool, payload: u32) -> Self {
        if is_first_port {
            Self::Win(payload)
        } else {
            Self::Lose
        }
    }
}

impl Verdict for Option<u32> {
    fn new(is_first_port: bool, payload: u32) -> Self {
        found_if(is_first_port, payload)
    }
}

impl Verdict for Result<u32, u32> {
    fn new(is_first_port: bool, payload: u32) -> Self {
        found_if(is_first_port, payload).ok_or(payload)
    }
}

#[derive(Clone)]
pub struct World {
    detailed: bool,
    /// Only the script changes these.
    pub flags: u32,
    pub log: Vec<String>,
}

impl World {
    pub fn detailed() -> Self {
        Self {
            detailed: true,
            flags: 0b0101,
            log: Vec::new(),
        }
    }

    /// Leaves steps, reasons and exits out of the log, since the recordings do not have them.
    pub fn as_forge_logs() -> Self {
        Self {
            detailed: false,
            ..Self::detailed()
        }
    }

    /// Depends on the length of the log, so one effect out of order changes all that follows.
    pub fn roll(&self, salt: u32, sides: u32) -> u32 {
        let seen = u32::try_from(self.log.len()).unwrap();
        let x = salt
            .wrapping_mul(2_654_435_761)
            .wrapping_add(seen.wrapping_mul(40_503));
        let x = (x ^ (x >> 15)).wrapping_mul(2_246_822_519);
        (x ^ (x >> 13)) % sides
    }

    pub fn verdict(&self, salt: u32) -> Option<Outcome> {
        match self.roll(salt, 14) {
            0 => Some(Outcome::Win(self.roll(salt, 9))),
            1 => Some(Outcome::Lose),
            _ => None,
        }
    }

    pub fn flag(&self, bit: u32) -> bool {
        self.flags >> bit & 1 == 1
    }

    pub fn decide<V: Verdict>(&mut self, salt: u32) -> V {
        self.note('c', salt);
        V::new(self.roll(salt, 2) == 0, self.roll(salt, 9))
    }

    pub fn note(&mut self, mark: char, number: u32) {
        self.log.push(format!("{mark}{number}"));
    }

    pub fn updated(&mut self, id: u32, dt: Duration) {
        let step = if self.detailed {
            format!(":{}", millis(dt))
        } else {
            String::new()
        };
        self.log.push(format!("u{id}{step}"));
    }

    pub fn left(&mut self, id: u32, reason: Reason) {
        let initial = &format!("{reason:?}")[..usize::from(self.detailed)];
        self.log.push(format!("-{id}{initial}"));
    }

    pub fn changed<S: Display>(&mut self, old: Option<S>, new: Option<S>) {
        let [old, new] = [old, new].map(|state| state.map(|s| s.to_string()).unwrap_or_default());
        self.log.push(format!("{old}>{new}"));
    }

    pub fn shown(&self, step: Step<impl Debug>) -> String {
        match step {
            Step::Ignored => "ignored".into(),
            Step::Unhandled => "unhandled".into(),
            Step::Ran => "ran".into(),
            Step::Finished(exit) if self.detailed => format!("{exit:?}"),
            Step::Finished(_) => "finished".into(),
        }
    }
}
