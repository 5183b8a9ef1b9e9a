//! A damaged save gives an error or an item that keeps the invariants, and never a panic.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::game::{Brain, NOTED, SCENES, play_out, scene};
use crate::guard::{Barrage, Guard, GuardState, Sense, barrages, guards};
use crate::support::{World, bytes, copy, json, ms};

/// The loaded brain saves again, and each state that is active or is entered later exits once.
fn assert_sound(brain: Brain) {
    let save = serde_json::to_string(&copy(&brain)).unwrap();
    let w = play_out(brain);
    for name in NOTED {
        let was_active = save.contains(&format!("\"{name}\":{{"));
        assert_eq!(
            w.balance(name),
            -isize::from(was_active),
            "{name} in {save}"
        );
    }
}

#[test]
fn a_truncated_save_is_an_error() {
    for (name, _) in SCENES {
        let (text, bytes) = (json(&scene(name)).to_string(), bytes(&scene(name)));
        assert!((0..text.len()).all(|end| serde_json::from_str::<Brain>(&text[..end]).is_err()));
        assert!((0..bytes.len()).all(|end| postcard::from_bytes::<Brain>(&bytes[..end]).is_err()));
    }
}

/// Each state that is active or is entered later exits once, and a client can follow the guard.
fn assert_sound_guard(guard: Guard) {
    let (mut guard, mut w, mut client) = (copy(&guard), World::default(), Guard::new());
    client
        .apply(&mut World::default(), &guard.replica())
        .unwrap();
    assert!(client.active().eq(guard.active()));
    let was_active: Vec<_> = guard.active().map(GuardState::name).collect();
    guard.start(&mut w);
    for sense in [Sense::Noise, Sense::Stun, Sense::Enemy(1), Sense::Shout(2)] {
        guard.send(&mut w, &sense);
        guard.advance(&mut w, ms(2000));
    }
    guard.stop(&mut w);
    for name in [
        "calm", "rest", "combat", "chase", "hold", "aim", "glare", "stunned",
    ] {
        let expected = -isize::from(was_active.contains(&name));
        assert_eq!(w.balance(name), expected, "{name} in {was_active:?}");
    }
}

fn assert_sound_barrage(barrage: Barrage) {
    let (mut barrage, mut w) = (copy(&barrage), World::default());
    let missiles = barrage.states().missiles().len();
    barrage.start(&mut w);
    barrage.send(&mut w, &Sense::Enemy(1));
    w.angry = true;
    barrage.update(&mut w, ms(900));
    barrage.stop(&mut w);
    assert_eq!(barrage.active().count(), 0);
    assert_eq!(
        (w.balance("missiles"), w.balance("cheer")),
        (-missiles.cast_signed(), 0)
    );
}

fn brains() -> [(&'static str, Brain); 7] {
    SCENES.map(|(name, _)| (name, scene(name)))
}

/// Checks whatever loads, which has to be one in fifty at least.
fn corrupt<T: Serialize + DeserializeOwned>(items: &[(&str, T)], rounds: u32, check: fn(T)) {
    let saves: Vec<_> = items.iter().map(|(_, item)| bytes(item)).collect();
    let (mut dice, mut loaded) = (fastrand::Rng::with_seed(1), 0);
    for _ in 0..rounds {
        let mut save = dice.choice(&saves).unwrap().clone();
        for _ in 0..dice.usize(1..=2) {
            let at = dice.usize(..save.len());
            match dice.u8(..4) {
                0 => save[at] = dice.u8(..),
                1 => save[at] ^= 1 << dice.u8(..8),
                2 => save.insert(at, dice.u8(..)),
                _ => _ = save.remove(at),
            }
        }
        if let Ok(item) = postcard::from_bytes(&save) {
            loaded += 1;
            check(item);
        }
    }
    assert!(loaded > rounds / 50, "only {loaded} loaded");
}

#[test]
fn corrupt_bytes_are_refused_or_harmless() {
    corrupt(&brains(), 10_000, assert_sound);
    corrupt(&guards(), 5000, assert_sound_guard);
    corrupt(&barrages(), 2000, assert_sound_barrage);
}

/// The JSON pointer of each value inside this one.
fn paths(value: &Value, path: &str, found: &mut Vec<String>) {
    let children: Vec<(String, &Value)> = match value {
        Value::Object(map) => map
            .iter()
            .map(|(key, child)| (key.clone(), child))
            .collect(),
        Value::Array(list) => (0..).map(|at: u8| at.to_string()).zip(list).collect(),
        _ => Vec::new(),
    };
    for (key, child) in children {
        found.push(format!("{path}/{key}"));
        paths(child, &format!("{path}/{key}"), found);
    }
}

/// Removes or changes a value, or brings one in from the same or any other place of the `donor`.
fn edit(save: &mut Value, donor: &Value, dice: &mut fastrand::Rng) {
    let mut pick = |value: &Value| {
        let mut found = Vec::new();
        paths(value, "", &mut found);
        dice.choice(found).unwrap()
    };
    let (own, other) = (pick(save), pick(donor));
    let (graft, choice) = (donor.pointer(&other).unwrap().clone(), dice.u8(..5));
    let (parent, key) = if choice < 2 { &other } else { &own }
        .rsplit_once('/')
        .unwrap();
    match (save.pointer_mut(parent), choice) {
        (Some(Value::Object(map)), 0..=2) => _ = map.insert(key.into(), graft),
        (Some(Value::Object(map)), 3) => _ = map.remove(key),
        (Some(Value::Object(map)), _) => map[key] = json!(dice.choice([0, 1, u64::MAX])),
        (Some(Value::Array(list)), 0..=2) => list.push(graft),
        (Some(Value::Array(list)), _) => _ = list.remove(key.parse().unwrap()),
        _ => {}
    }
}

/// Checks whatever loads, which has to be one in ten at least.
fn edit_often<T: Serialize + DeserializeOwned>(items: &[(&str, T)], rounds: u32, check: fn(T)) {
    let saves: Vec<_> = items.iter().map(|(_, item)| json(item)).collect();
    let (mut dice, mut loaded) = (fastrand::Rng::with_seed(2), 0);
    for _ in 0..rounds {
        let mut save = dice.choice(&saves).unwrap().clone();
        for _ in 0..dice.usize(1..=3) {
            edit(&mut save, dice.choice(&saves).unwrap(), &mut dice);
        }
        if let Ok(item) = serde_json::from_value(save) {
            loaded += 1;
            check(item);
        }
    }
    assert!(loaded > rounds / 10, "only {loaded} loaded");
}

#[test]
fn edited_json_is_refused_or_harmless() {
    edit_often(&brains(), 3000, assert_sound);
    edit_often(&guards(), 3000, assert_sound_guard);
    edit_often(&barrages(), 1000, assert_sound_barrage);
}
