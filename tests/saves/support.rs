//! A context that checks the pairing of hooks, and ways through each format.

use core::fmt::Debug;
use core::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct World {
    pub log: Vec<String>,
    pub angry: bool,
}

impl World {
    pub fn note(&mut self, entry: &str) {
        self.log.push(entry.to_owned());
    }

    /// What was noted since the last time.
    pub fn take(&mut self) -> String {
        core::mem::take(&mut self.log).join(" ")
    }

    /// How many more `+name` than `-name` it has noted.
    pub fn balance(&self, name: &str) -> isize {
        let change = |entry: &String| match entry.split_at(1) {
            ("+", noted) if noted == name => 1,
            ("-", noted) if noted == name => -1,
            _ => 0,
        };
        self.log.iter().map(change).sum()
    }
}

pub fn ms(millis: u64) -> Duration {
    Duration::from_millis(millis)
}

pub fn json(item: &impl Serialize) -> Value {
    serde_json::to_value(item).unwrap()
}

pub fn bytes(item: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(item).unwrap()
}

pub fn through_json<T: DeserializeOwned>(old: &impl Serialize) -> T {
    serde_json::from_str(&serde_json::to_string(old).unwrap()).unwrap()
}

/// Loads a save of `old` as a `T`, which must come out the same in every format.
pub fn reload<T: DeserializeOwned + PartialEq + Debug>(old: &impl Serialize) -> T {
    let loaded = through_json(old);
    assert_eq!(loaded, postcard::from_bytes(&bytes(old)).unwrap());
    // A `Value` sorts its keys.
    assert_eq!(loaded, serde_json::from_value(json(old)).unwrap());
    loaded
}

/// A loaded copy, which must equal the original.
pub fn copy<T: Serialize + DeserializeOwned + PartialEq + Debug>(item: &T) -> T {
    let loaded = reload(item);
    assert_eq!(*item, loaded);
    loaded
}

/// Why the save does not load.
pub fn refusal<T: DeserializeOwned + Debug>(save: Value) -> String {
    serde_json::from_value::<T>(save).unwrap_err().to_string()
}

/// Declares items that can be saved and compared.
macro_rules! items {
    ($($(#[$option:meta])* $kind:ident $name:ident($w:ident) $body:tt)*) => {
        statescript::graph! { $(#[derive(Debug, PartialEq)] #[graph(serde)] $(#[$option])* $kind $name($w: &mut crate::support::World) $body)* }
    };
}

/// A new item that has run for some milliseconds.
macro_rules! played {
    ($item:expr, $millis:expr) => {{
        let (mut item, mut w) = ($item, crate::support::World::default());
        item.start(&mut w);
        item.advance(&mut w, crate::support::ms($millis));
        item
    }};
}

pub(crate) use {items, played};
