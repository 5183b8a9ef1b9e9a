use crate::client::{column, get, hero, inspector, json, list, watch};
use crate::items::{Brain, BrainJump, Burn, Order};
use serde_json::json;
use statescript::Probe;
use std::time::Duration;

const STEP: Duration = Duration::from_millis(250);

#[test]
fn an_instance_is_listed_until_its_probe_is_dropped() {
    let inspector = inspector();
    let (mut guard, spare) = (inspector.probe("Gate guard"), inspector.probe("spare"));
    Brain::new().traced(&mut guard).start(&mut hero());

    let listing = json(&inspector, "/instances");
    assert_eq!(
        column(&listing["instances"], "name"),
        ["Gate guard", "spare"]
    );
    assert_eq!(
        column(&listing["instances"], "status"),
        ["Running", "Ready"]
    );
    assert_eq!(listing["instances"][0]["states"], json!(["idle"]));

    drop(spare);
    assert_eq!(json(&inspector, "/instances")["total"], 1);
    let id = &listing["instances"][1]["id"];
    assert_eq!(get(&inspector, &format!("/watch?id={id}")).0, 404);
}

#[test]
fn a_search_finds_one_among_ten_thousand() {
    let inspector = inspector();
    let probe = |number| inspector.probe(format!("Guard {number}"));
    let mut probes: Vec<_> = (0..10_000).rev().map(probe).collect();
    Brain::new().traced(&mut probes[0]).start(&mut hero());
    let search = |words| json(&inspector, &format!("/instances?search={words}"));

    assert_eq!(search("")["total"], 10_000);
    assert_eq!(list(&search("")["instances"]).len(), 200);
    assert_eq!(
        column(&search("guard+4321")["instances"], "name"),
        ["Guard 4321"]
    );
    assert_eq!(
        column(&search("brain")["instances"], "name"),
        ["Guard 9999"]
    );
    assert_eq!(search("Guard%201")["instances"][0]["name"], "Guard 1");
}

#[test]
fn a_page_that_comes_late_still_gets_exact_times() {
    let inspector = inspector();
    let (mut brain, mut hero, mut probe) = (Brain::new(), hero(), inspector.probe("brain"));
    brain.traced(&mut probe).start(&mut hero);
    brain.traced(&mut probe).update(&mut hero, STEP);
    brain.traced(&mut probe).send(&mut hero, &Order::Attack);
    brain.traced(&mut probe).update(&mut hero, STEP);
    brain.traced(&mut probe).pause();
    brain.traced(&mut probe).update(&mut hero, STEP);

    let report = watch(&inspector, 0);
    assert_eq!(
        (&report["now"], &report["status"]),
        (&json!(0.5), &json!("Paused"))
    );
    let pulse = json!({ "node": 3, "path": ["cast", "pulse"], "since": 0.25, "exact": true });
    assert_eq!(report["active"][2], pulse);
    assert_eq!(report["entries"][3]["text"], "idle -> cast");
    assert_eq!(
        report["entries"][3]["reason"],
        "rule 3 on Order::Attack if hero.health > 1"
    );
    assert_eq!(
        watch(&inspector, report["next"].as_u64().unwrap())["entries"],
        json!([])
    );
}

#[test]
fn a_watched_probe_catches_up_with_a_rollback() {
    let inspector = inspector();
    let (mut brain, mut hero, mut probe) = (Brain::new(), hero(), inspector.probe("brain"));
    brain.start(&mut hero);
    let mut snapshot = brain.clone();
    brain.traced(&mut probe).send(&mut hero, &Order::Attack);
    let report = watch(&inspector, 0);
    assert_eq!(column(&report["entries"], "kind")[..2], ["found", "exit"]);

    snapshot.traced(&mut probe).update(&mut hero, STEP);
    let report = watch(&inspector, report["next"].as_u64().unwrap());
    let idle = json!({ "node": 0, "path": ["idle"], "since": 0.25, "exact": false });
    assert_eq!(report["active"], json!([idle]));
    assert_eq!(
        column(&report["entries"], "kind"),
        ["found", "missing", "missing", "missing", "missing"]
    );
}

#[test]
fn a_page_that_falls_behind_is_told_how_much_it_lost() {
    let inspector = inspector();
    let (mut brain, mut hero, mut probe) = (Brain::new(), hero(), inspector.probe("brain"));
    brain.traced(&mut probe).start(&mut hero);
    let mut make_3000_entries = |probe: &mut Probe| {
        for _ in 0..1000 {
            brain.traced(probe).jump_to(&mut hero, BrainJump::Respawn);
        }
    };
    let kept_and_lost = |from| {
        let report = watch(&inspector, from);
        (
            list(&report["entries"]).len(),
            report["lost"].as_u64().unwrap(),
        )
    };

    make_3000_entries(&mut probe);
    assert_eq!(kept_and_lost(2), (16, 3000 - 16));
    make_3000_entries(&mut probe);
    assert_eq!(kept_and_lost(3002), (1024, 3000 - 1024));
    assert_eq!(kept_and_lost(u64::MAX), (0, 0));
}

#[test]
fn a_probe_that_moves_to_another_item_starts_afresh() {
    let inspector = inspector();
    let mut probe = inspector.probe("slot");
    Brain::new().traced(&mut probe).start(&mut hero());
    let before = watch(&inspector, 0);
    Burn::new().traced(&mut probe).start(&mut hero());
    let after = watch(&inspector, 0);

    assert_ne!(before["item"], after["item"]);
    assert_eq!(list(&after["active"]).len(), 3);
    assert_eq!(after["entries"][0]["text"], "start -> active");
}

#[test]
fn every_entry_of_a_busy_game_arrives_or_is_counted_as_lost() {
    let inspector = inspector();
    let (mut brain, mut hero, mut probe) = (Brain::new(), hero(), inspector.probe("brain"));
    brain.traced(&mut probe).start(&mut hero);
    let (mut next, mut accounted_for) = (0, 0);
    let mut poll = || {
        let report = watch(&inspector, next);
        assert_eq!(list(&report["active"]).len(), 1);
        accounted_for += list(&report["entries"]).len() as u64 + report["lost"].as_u64().unwrap();
        next = report["next"].as_u64().unwrap();
    };
    std::thread::scope(|scope| {
        let game = scope.spawn(|| {
            for _ in 0..20_000 {
                brain
                    .traced(&mut probe)
                    .jump_to(&mut hero, BrainJump::Respawn);
            }
        });
        while !game.is_finished() {
            poll();
        }
    });
    brain.traced(&mut probe).update(&mut hero, STEP);
    poll();
    assert_eq!(accounted_for, 2 + 3 * 20_000);
}
