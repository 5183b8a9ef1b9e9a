//! A damaged save gives an error or an item that keeps the invariants, and never a panic.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use statescript::{Done, prelude::*};

use crate::game::{Brain, NOTED, SCENES, play_out, scene};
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

#[test]
fn corrupt_bytes_are_refused_or_harmless() {
    let (mut dice, saves) = (
        fastrand::Rng::with_seed(1),
        SCENES.map(|(name, _)| bytes(&scene(name))),
    );
    let mut loaded = 0;
    for _ in 0..10_000 {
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
        if let Ok(brain) = postcard::from_bytes(&save) {
            loaded += 1;
            assert_sound(brain);
        }
    }
    assert!(loaded > 200, "only {loaded} loaded");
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

#[test]
fn edited_json_is_refused_or_harmless() {
    let (mut dice, saves) = (
        fastrand::Rng::with_seed(2),
        SCENES.map(|(name, _)| json(&scene(name))),
    );
    let mut loaded = 0;
    for _ in 0..3000 {
        let mut save = dice.choice(&saves).unwrap().clone();
        for _ in 0..dice.usize(1..=3) {
            edit(&mut save, dice.choice(&saves).unwrap(), &mut dice);
        }
        if let Ok(brain) = serde_json::from_value(save) {
            loaded += 1;
            assert_sound(brain);
        }
    }
    assert!(loaded > 300, "only {loaded} loaded");
}

/// Finishes after some updates. It notes its own name, so a value in the wrong place would show.
#[derive(Debug, PartialEq, Serialize, Deserialize, State)]
#[state(exits = Done)]
struct Part(char, u8);

impl Behavior<World> for Part {
    fn on_enter(&mut self, w: &mut World, _: &mut ThisNode<Self>) {
        w.note(&format!("+{}", self.0));
    }

    fn on_update(&mut self, _: &mut World, _: &mut ThisNode<Self>) {
        self.1 -= 1;
    }

    fn on_check(&mut self, _: &mut World, _: &ThisNode<Self>) -> Option<Done> {
        (self.1 == 0).then_some(Done::Done)
    }

    fn on_exit(&mut self, w: &mut World, _: Reason) {
        w.note(&format!("-{}", self.0));
    }
}

graph! {
    /// Shares places in every way that a graph can.
    #[derive(Debug, PartialEq)]
    #[graph(serde)]
    graph Crowded(w: &mut World) {
        state a = Part('a', 2);
        state b = Part('b', 1);
        state c = Part('c', 2);
        state d = Part('d', 5);
        state e = Part('e', 1);
        state f = Part('f', 2);
        state g = Part('g', 3);
        state h = Part('h', 2);
        state i = Part('i', 2);
        state j = Part('j', 2);
        condition cross = w.angry;
        watch mood = w.angry;

        start -> a;
        a.subgraph -> b;
        b.Done -> c, a.abort;
        a.on_abort -> i;
        i.Done -> j;
        a.on_deactivate -> h;
        a.Done -> cross;
        cross.true -> d;
        cross.false -> mood;
        mood.true -> e;
        e.Done -> f;
        mood.false -> g;
    }
}

#[test]
fn no_set_of_active_states_makes_two_share_a_place() {
    let (mut dice, mut loaded) = (fastrand::Rng::with_seed(3), 0);
    let moods = [None, Some(true), Some(false)];
    for (set, mood) in (1..1 << 10).flat_map(|set| moods.map(|mood| (set, mood))) {
        let chosen = ('a'..='j')
            .enumerate()
            .filter(|(bit, _)| set >> bit & 1 == 1);
        let mut states: Map<_, _> = chosen
            .map(|(_, name)| (name.into(), json!({ "value": Part(name, dice.u8(1..5)) })))
            .collect();
        states.extend(mood.map(|side| {
            (
                "mood".into(),
                json!({ "value": side, "open": [side.to_string()] }),
            )
        }));
        let save = json!({ "format": 1, "status": "Running", "vars": {}, "states": states });
        let Ok(mut graph) = serde_json::from_value::<Crowded>(save) else {
            continue;
        };
        loaded += 1;
        let mut w = World::default();
        for _ in 0..8 {
            w.angry = dice.bool();
            graph.update(&mut w, ms(1));
        }
        graph.stop(&mut w);
        for name in ('a'..='j').map(String::from) {
            let was_active = states.contains_key(&name);
            assert_eq!(
                w.balance(&name),
                -isize::from(was_active),
                "{name} in {states:?}"
            );
        }
    }
    assert!(loaded > 20, "only {loaded} loaded");
}
