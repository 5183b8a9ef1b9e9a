//! Saves of machines with blocks, history, `while` rules and held inputs.

use serde_json::{Value, json};
use statescript::{Wake, prelude::*};

use crate::formats::assert_survives;
use crate::guard::{Guard, GuardState, Sense, guards};
use crate::support::{World, copy, json, ms, played, refusal, reload, through_json};

fn guard(name: &str) -> Guard {
    let found = guards().into_iter().find(|(scene, _)| *scene == name);
    found.unwrap().1
}

#[test]
fn every_guard_survives_every_format() {
    for (_, guard) in guards() {
        assert_survives(&guard);
    }
}

#[test]
fn a_guard_that_is_loaded_after_every_call_does_what_the_original_does() {
    for seed in 0..20 {
        let mut dice = fastrand::Rng::with_seed(seed);
        let mut runs = [(); 2].map(|()| (Guard::new(), World::default()));
        for _ in 0..60 {
            let (call, millis, angry) = (dice.u8(..16), dice.u64(..1500), dice.u8(..4) == 0);
            for (guard, w) in &mut runs {
                w.angry = angry;
                match call {
                    0 => guard.pause(),
                    1..=3 => _ = guard.start(w),
                    4 | 5 => _ = guard.send(w, &Sense::Enemy(call)),
                    6 => _ = guard.send(w, &Sense::Noise),
                    7 => _ = guard.send(w, &Sense::Shout(call)),
                    8 => _ = guard.send(w, &Sense::Stun),
                    9 => _ = guard.update(w, ms(millis)),
                    _ => _ = guard.advance(w, ms(millis)),
                }
            }
            runs[1].0 = copy(&runs[1].0);
            assert_eq!(runs[0], runs[1], "seed {seed}");
            assert_eq!(runs[0].0.replica(), runs[1].0.replica(), "seed {seed}");
        }
    }
}

#[test]
fn held_inputs_clocks_and_history_are_saved_by_name() {
    let save = json(&guard("held_inputs"));
    assert_eq!(
        save["held"],
        json!([{ "value": { "Shout": 4 } }, { "value": "Noise", "left_ns": 300_000_000 }])
    );
    assert_eq!(save["while"], json!({ "combat: !w.angry": 500_000_000 }));
    assert_eq!(save["history"]["calm"], "rest");
    assert_eq!(save["blocks"]["combat"]["value"], json!({ "target": 7 }));

    let (mut loaded, mut w) = (copy(&guard("held_inputs")), World::default());
    loaded.advance(&mut w, ms(2499));
    assert!(loaded.is_active(GuardState::Combat));
    loaded.advance(&mut w, ms(1));
    assert!(w.take().ends_with("-combat +calm +rest heard4"));
}

/// Why the guard does not load after `edit`.
fn refusal_after(name: &str, edit: impl FnOnce(&mut Value)) -> String {
    let mut save = json(&guard(name));
    edit(&mut save);
    refusal::<Guard>(save)
}

#[test]
fn an_impossible_set_of_states_is_refused() {
    let with = |state: &str| refusal_after("regions", |save| save["states"][state] = json!({}));
    assert_eq!(with("hold"), "`chase` and `hold` cannot be active together");
    assert_eq!(with("rest"), "`chase` and `rest` cannot be active together");
    let without = |state: &str| {
        refusal_after("regions", |save| {
            _ = save["states"].as_object_mut().unwrap().remove(state)
        })
    };
    assert_eq!(
        without("chase"),
        "`legs` has to be active, but the save has no active state for it"
    );
    assert_eq!(
        without("glare"),
        "`glare` has to be active, but the save has no active state for it"
    );
    assert_eq!(
        refusal_after("regions", |save| save["states"] = json!({ "calm": {} })),
        "`calm` has to be active, but the save has no active state for it"
    );
}

#[test]
fn inputs_are_held_only_where_they_can_be() {
    let noises = |count| json!(vec![json!({ "value": "Noise" }); count]);
    assert_eq!(
        refusal_after("regions", |save| save["held"] = noises(5)),
        "the save holds more inputs than the 4 that the machine has room for"
    );
    assert_eq!(
        refusal_after("client_regions", |save| save["held"] = noises(1)),
        "only a machine that runs by its own rules can hold inputs"
    );
}

graph! {
    #[derive(Debug, PartialEq)]
    #[graph(serde)]
    machine Flat(w: &mut World) {
        state walk;
        state run;
        start -> walk;
        walk -> run after 2s;
    }

    #[derive(Debug, PartialEq)]
    #[graph(serde)]
    machine Wrapped(w: &mut World) {
        param pace: u8 = 3;
        state afoot(speed: u8 = self.pace * 2) {
            state slow { state walk; start -> walk; }
            state run;
            start -> slow;
            walk -> run after 2s;
        }
        start -> afoot;
    }

    #[derive(Debug, PartialEq)]
    #[graph(serde)]
    machine MovedOut(w: &mut World) {
        param pace: u8 = 3;
        state walk;
        state afoot(speed: u8) { state run; start -> run; }
        start -> walk;
        walk -> afoot(1) after 2s;
    }

    #[derive(Debug, PartialEq)]
    #[graph(serde)]
    machine Moody(w: &mut World) {
        state afoot(is_angry: bool = w.angry) { state walk; start -> walk; }
        start -> afoot;
    }

    #[derive(Debug, PartialEq)]
    #[graph(serde)]
    machine Plainly(w: &mut World) {
        state afoot { state walk; state run; start -> walk; walk -> run after 2s; }
        start -> afoot;
        afoot -> halt after 9s;
    }
}

#[test]
fn states_may_be_moved_into_blocks() {
    let wrapped: Wrapped = reload(&played!(Flat::new(), 500));
    assert_eq!(wrapped, played!(Wrapped::new(), 500));
    assert_eq!(wrapped.states().afoot().unwrap().speed, 6);
    assert_eq!(wrapped.next_wake(), Wake::In(ms(1500)));
}

#[test]
fn states_may_be_moved_out_of_blocks() {
    assert_eq!(
        reload::<Flat>(&played!(Plainly::new(), 500)),
        played!(Flat::new(), 500)
    );
    let wrapped = played!(Wrapped::new(), 500);
    assert_eq!(through_json::<Flat>(&wrapped), played!(Flat::new(), 500));
    assert_eq!(reload::<MovedOut>(&wrapped), played!(MovedOut::new(), 500));
    let kept: MovedOut = reload(&played!(Wrapped::new(), 2500));
    assert_eq!(kept.states().afoot().unwrap().speed, 6);
}

#[test]
fn a_new_block_that_needs_arguments_or_the_context_is_named() {
    let message = "the save has a state inside `afoot` active, but no arguments for that block";
    assert_eq!(
        refusal::<MovedOut>(json(&played!(Flat::new(), 2500))),
        message
    );
    assert_eq!(refusal::<Moody>(json(&played!(Flat::new(), 0))), message);
}

#[test]
fn a_history_that_no_longer_fits_is_forgotten() {
    let mut save = json(&guard("block_history"));
    save["history"] = json!({ "legs": "aim", "arms": "gone", "gone": "hold" });
    assert_eq!(json(&through_json::<Guard>(&save))["history"], Value::Null);
}

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
struct Ping;

graph! {
    #[derive(Debug, PartialEq)]
    #[graph(serde, settle)]
    machine Restless(w: &mut World) {
        input Ping;
        var laps: u32 = 0;
        state waiting;
        state running;
        start -> waiting;
        defer _ on Ping;
        waiting -> running after 1s;
        running -> running if self.laps < 1500 do { self.laps += 1; };
    }
}

#[test]
fn a_call_that_reached_the_limit_of_steps_goes_on_after_the_load() {
    let (mut restless, mut w) = (played!(Restless::new(), 0), World::default());
    restless.send(&mut w, &Ping);
    restless.update(&mut w, ms(1000));
    let save = json(&restless);
    assert_eq!(
        (&save["unfinished"], &save["held"]),
        (&json!(true), &json!([{ "waiting": true }]))
    );
    let mut loaded = copy(&restless);
    loaded.update(&mut w, ms(0));
    assert_eq!(loaded.vars().laps, 1500);
}
