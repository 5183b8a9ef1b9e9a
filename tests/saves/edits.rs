//! A save that was edited into something impossible is refused, with the reason.

use serde_json::{Value, json};

use crate::game::{Brain, scene};
use crate::support::{bytes, json, refusal};

const SPELL: &str = "/states/cast/value";

/// Why the scene does not load once the map at `path` has this entry, or loses it if that is null.
fn refusal_with(name: &str, path: &str, key: &str, value: Value) -> String {
    let mut save = json(&scene(name));
    let map = save.pointer_mut(path).unwrap().as_object_mut().unwrap();
    match value {
        Value::Null => map.remove(key),
        value => map.insert(key.into(), value),
    };
    refusal::<Brain>(save)
}

#[test]
fn a_newer_format_is_refused_before_anything_else_is_read() {
    let newer = json!({ "format": 3, "status": 17, "novelty": true });
    assert_eq!(
        refusal::<Brain>(newer),
        "the save has format version 3, which is newer than this program can read (up to 2)"
    );
    let mut save = bytes(&scene("ready"));
    assert_eq!(save[1..9], *b"\x06format\x02");
    save[8] = 3;
    assert!(postcard::from_bytes::<Brain>(&save).is_err());
}

#[test]
fn entries_are_neither_left_out_nor_made_up() {
    for key in ["format", "status", "vars"] {
        let refusal = refusal_with("ready", "", key, Value::Null);
        assert_eq!(refusal, format!("missing field `{key}`"));
    }
    let typo = refusal_with("stunned", "/states/stunned", "elapsed", json!(5));
    assert!(typo.starts_with("unknown field `elapsed`"), "{typo}");
    assert_eq!(
        refusal_with("stunned", "/states/stunned", "value", Value::Null),
        "the save has no value for `stunned`"
    );
}

#[test]
fn no_entry_comes_twice() {
    let save = serde_json::to_string(&scene("channelling")).unwrap();
    for (key, value) in [("format", "1"), ("hits", "0"), ("shield", "{}")] {
        let entry = format!("\"{key}\":");
        let doubled = save.replacen(&entry, &format!("{entry}{value},{entry}"), 1);
        let refusal = serde_json::from_str::<Brain>(&doubled).unwrap_err();
        let expected = format!("duplicate field `{key}`");
        assert!(refusal.to_string().starts_with(&expected), "{refusal}");
    }
}

#[test]
fn the_status_fits_what_is_active() {
    assert_eq!(
        refusal_with("ready", "", "status", json!("Paused")),
        "`Brain` is saved as Paused, but with no active state"
    );
    assert_eq!(
        refusal_with("channelling", SPELL, "status", json!("Halted")),
        "`Spell` is saved as Halted, but with an active state"
    );
}

#[test]
fn a_machine_is_in_one_state() {
    assert_eq!(
        refusal_with("patrolling", "/states", "stunned", json!({})),
        "a machine has one current state, and the save has both `patrol` and `stunned`"
    );
    let kept = json(&scene("stunned"))["kept"].take();
    assert_eq!(
        refusal_with("patrolling", "", "kept", kept),
        "`patrol` is saved both as current and as kept"
    );
}

#[test]
fn a_nested_item_runs_exactly_while_it_should() {
    assert_eq!(
        refusal_with("exit_held", "/states/cast", "exit", Value::Null),
        "`cast` is active, but the item in it is not running"
    );
    assert_eq!(
        refusal_with("channelling", "/states/cast", "exit", json!("Fizzled")),
        "`cast` has ended, but the item in it is still running"
    );
    let running = json(&scene("patrolling"))["states"]["patrol"]["value"].take();
    assert_eq!(
        refusal_with("stunned", "/kept/patrol", "value", running),
        "`patrol` has ended, but the item in it is still running"
    );
    assert_eq!(
        refusal_with("patrolling", "/states/patrol", "exit", json!("Done")),
        "the save has an exit where none can be"
    );
}

#[test]
fn one_variant_is_open() {
    let stance = format!("{SPELL}/states/stance");
    assert_eq!(
        refusal_with("channelling", &stance, "open", json!(["Calm", "Fierce"])),
        "`stance` is saved with the ports of several variants open"
    );
}

#[test]
fn only_states_are_active_and_only_those_that_can_be_together() {
    let states = format!("{SPELL}/states");
    assert_eq!(
        refusal_with("channelling", &states, "charged", json!({})),
        "the save has `charged` active, but `Spell` has no such state"
    );
    let timer = json!({ "value": { "duration_ns": 5, "elapsed_ns": 0 } });
    assert_eq!(
        refusal_with("channelling", &states, "recovery", timer),
        "`channel` and `recovery` cannot be active together"
    );
}
