//! What a probe keeps, and at what times.

// Clippy does not see the `dyn` behind an alias.
#![allow(clippy::box_default)]

use crate::client::{column, hero, inspector, json, list, watch};
use crate::items::{Brain, Order};
use serde_json::{Value, json};
use statescript::{Done, Script, Tick, graph};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

type Spell = Box<dyn Script<(), Exit = Done>>;

graph! {
    #[graph(auto_start)]
    machine Light(_: &mut ()) {
        input ();
        state red;
        state green = Blink::new();
        state broken { enter { panic!("this test's light is meant to break"); } }

        start -> red;
        red -> green after 3s;
        green -> broken on ();
        green.Done -> red;
    }

    graph Pair(_: &mut ()) {
        state left: Spell = Box::new(Blink::new());
        state right: Spell = Box::new(Blink::new());
        start -> left, right;
    }

    graph Blink(_: &mut ()) {
        state pulse = Tick::millis(100);
        start -> pulse;
        pulse.Fired -> do {};
    }
}

fn texts(causes: &Value) -> Vec<&str> {
    list(causes)
        .iter()
        .map(|cause| cause["entry"]["text"].as_str().unwrap())
        .collect()
}

#[test]
fn under_advance_each_event_has_its_own_time() {
    for starts_by_itself in [false, true] {
        let inspector = inspector();
        let (mut light, mut probe) = (Light::new(), inspector.probe("light"));
        if !starts_by_itself {
            light.traced(&mut probe).start(&mut ());
        }
        light
            .traced(&mut probe)
            .advance(&mut (), Duration::from_millis(3250));
        light.traced(&mut probe).pause();
        light
            .traced(&mut probe)
            .advance(&mut (), Duration::from_secs(9));

        let report = watch(&inspector, 0);
        assert_eq!(
            (&report["now"], &report["active"][0]["since"]),
            (&json!(3.25), &json!(3.0))
        );
        let times: Vec<_> = list(&report["entries"])
            .iter()
            .map(|it| it["time"].as_f64().unwrap())
            .collect();
        assert_eq!(times, [0.0, 0.0, 3.0, 3.0, 3.0, 3.0, 3.0, 3.1, 3.2]);
    }
}

#[test]
fn ticks_do_not_evict_what_led_to_the_active_states() {
    let inspector = inspector();
    let (mut light, mut probe) = (Light::new(), inspector.probe("light"));
    light
        .traced(&mut probe)
        .advance(&mut (), Duration::from_secs(60));

    let report = watch(&inspector, 0);
    assert_eq!(column(&report["entries"], "kind"), ["wire"; 16]);
    assert_eq!(
        texts(&report["causes"]),
        ["red -> green", "green: start -> pulse"]
    );
    assert_eq!(report["causes"][0]["number"], 3);

    light.traced(&mut probe).stop(&mut ());
    assert_eq!(watch(&inspector, 0)["causes"], json!([]));
}

#[test]
fn the_call_that_panics_is_shown() {
    let inspector = inspector();
    let (mut light, mut probe) = (Light::new(), inspector.probe("light"));
    light
        .traced(&mut probe)
        .advance(&mut (), Duration::from_secs(3));
    catch_unwind(AssertUnwindSafe(|| {
        light.traced(&mut probe).send(&mut (), &())
    }))
    .unwrap_err();

    let report = watch(&inspector, 0);
    assert_eq!(report["active"][0]["path"], json!(["broken"]));
    assert!(column(&report["entries"], "text").ends_with(&[
        "green -> broken",
        "broken",
        "send panicked"
    ]));
}

#[test]
fn a_page_gets_the_last_entries_of_an_instance_that_is_dropped() {
    let inspector = inspector();
    let (mut brain, mut probe) = (Brain::new(), inspector.probe("brain"));
    brain.traced(&mut probe).start(&mut hero());
    let id = &json(&inspector, "/instances")["instances"][0]["id"];
    let next = &watch(&inspector, 0)["next"];
    brain.traced(&mut probe).send(&mut hero(), &Order::Attack);
    drop(probe);

    assert_eq!(json(&inspector, "/instances")["total"], 0);
    let report = json(&inspector, &format!("/watch?id={id}&from={next}"));
    assert_eq!(
        (&report["isGone"], &report["entries"][1]["text"]),
        (&json!(true), &json!("idle -> cast"))
    );
}

#[test]
fn namesakes_are_told_apart() {
    let inspector = inspector();
    let _probes = ["goblin", "orc", "goblin"].map(|name| inspector.probe(name));
    let listing = json(&inspector, "/instances");
    let marks: Vec<_> = list(&listing["instances"])
        .iter()
        .map(|it| json!([it["serial"], it["sharesName"]]))
        .collect();
    assert_eq!(json!(marks), json!([[1, true], [2, false], [3, true]]));
    assert_eq!(watch(&inspector, 0)["sharesName"], true);
}

#[test]
fn the_states_of_boxed_items_are_not_taken_for_the_drawn_ones() {
    let inspector = inspector();
    let mut probe = inspector.probe("pair");
    Pair::new().traced(&mut probe).start(&mut ());
    let report = watch(&inspector, 0);
    let paths: Value = list(&report["active"])
        .iter()
        .map(|it| it["path"].clone())
        .collect();
    assert_eq!(
        paths,
        json!([
            ["left"],
            ["[Blink]", "pulse"],
            ["right"],
            ["[Blink]", "pulse"]
        ])
    );
    assert_eq!(report["entries"][2]["statement"], "[Blink]#0");
}
