//! Saves that were written by the first release of each format. They are never to be changed.

use core::fmt::Debug;
use std::fs;
use std::path::Path;

use serde::de::DeserializeOwned;

use crate::game::{Brain, SCENES, Spell, play_out, scene};
use crate::replicated::{creaking_client, waiting_pair};
use crate::support::World;
use crate::values::Pocket;

/// The JSON and the postcard of one golden save.
fn files(name: &str) -> [Vec<u8>; 2] {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/saves/golden/v1");
    ["json", "postcard"].map(|kind| fs::read(folder.join(name).with_extension(kind)).unwrap())
}

/// Both files load as `item`.
fn assert_golden<T: DeserializeOwned + PartialEq + Debug>(name: &str, item: &T) {
    let [text, binary] = files(name);
    assert_eq!(serde_json::from_slice::<T>(&text).unwrap(), *item, "{name}");
    assert_eq!(postcard::from_bytes::<T>(&binary).unwrap(), *item, "{name}");
}

#[test]
fn the_saves_of_version_1_load() {
    for (name, _) in SCENES {
        assert_golden(name, &scene(name));
    }

    let mut spell = Spell::new().with_power(0);
    spell.start(&mut World::default());
    assert_golden("restarting", &spell);

    let (server, client) = waiting_pair();
    assert_golden("server", &server);
    assert_golden("client", &client);
    assert_golden("two_clocks", &creaking_client());
    assert_golden("values", &Pocket::new());
}

#[test]
fn a_golden_save_goes_on_where_it_left_off() {
    let [text, _] = files("channelling");
    let brain: Brain = serde_json::from_slice(&text).unwrap();
    // Ten pulses and the three of the volley were still to come.
    let rest = "-shield -glow -stance -channel +recovery -recovery spent +back -back";
    assert_eq!(play_out(brain).take(), "hit ".repeat(13) + rest);
}
