//! Saves that were written by the first release of each format. They are never to be changed.

use core::fmt::Debug;
use std::fs;
use std::ops::RangeInclusive;
use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::formats::{HollowState, hollow};
use crate::game::{Brain, SCENES, Spell, play_out, scene};
use crate::guard::{barrages, guards};
use crate::replicated::{creaking_client, waiting_pair};
use crate::support::{World, bytes, json};
use crate::values::Pocket;

const NEWEST: u32 = 2;

/// The JSON and the postcard of one golden save.
fn files(version: u32, name: &str) -> [Vec<u8>; 2] {
    let folder =
        Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/saves/golden/v{version}"));
    ["json", "postcard"].map(|kind| fs::read(folder.join(name).with_extension(kind)).unwrap())
}

/// The files of each version load as `item`, which is written as those of the newest are.
fn assert_golden<T>(versions: RangeInclusive<u32>, name: &str, item: &T)
where
    T: Serialize + DeserializeOwned + PartialEq + Debug,
{
    for version in versions {
        let [text, binary] = files(version, name);
        assert_eq!(
            serde_json::from_slice::<T>(&text).unwrap(),
            *item,
            "{name} {version}"
        );
        assert_eq!(
            postcard::from_bytes::<T>(&binary).unwrap(),
            *item,
            "{name} {version}"
        );
    }
    let [text, binary] = files(NEWEST, name);
    let saved: serde_json::Value = serde_json::from_slice(&text).unwrap();
    assert_eq!(json(item), saved, "{name}");
    assert_eq!(bytes(item), binary, "{name}");
}

#[test]
fn the_saves_of_every_version_load() {
    for (name, _) in SCENES {
        assert_golden(1..=NEWEST, name, &scene(name));
    }

    let mut spell = Spell::new().with_power(0);
    spell.start(&mut World::default());
    assert_golden(1..=NEWEST, "restarting", &spell);

    let (server, client) = waiting_pair();
    assert_golden(1..=NEWEST, "server", &server);
    assert_golden(1..=NEWEST, "client", &client);
    assert_golden(1..=NEWEST, "two_clocks", &creaking_client());
    assert_golden(1..=NEWEST, "values", &Pocket::new());
}

#[test]
fn the_saves_of_what_version_2_added_load() {
    for (name, guard) in guards() {
        assert_golden(2..=NEWEST, name, &guard);
    }
    for (name, barrage) in barrages() {
        assert_golden(2..=NEWEST, name, &barrage);
    }
    assert_golden(2..=NEWEST, "empty_values", &hollow(HollowState::Search));
    assert_golden(2..=NEWEST, "long_time", &hollow(HollowState::Waiting));
}

#[test]
fn a_golden_save_goes_on_where_it_left_off() {
    let [text, _] = files(1, "channelling");
    let brain: Brain = serde_json::from_slice(&text).unwrap();
    // Ten pulses and the three of the volley were still to come.
    let rest = "-shield -glow -stance -channel +recovery -recovery spent +back -back";
    assert_eq!(play_out(brain).take(), "hit ".repeat(13) + rest);
}
