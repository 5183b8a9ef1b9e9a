//! Saves of graphs with pools, joins and `until`.

use serde_json::{Value, json};
use statescript::{Timer, prelude::*};

use crate::formats::assert_survives;
use crate::guard::{Barrage, Sense, barrages};
use crate::support::{World, copy, json, ms, refusal, reload};

#[test]
fn every_barrage_survives_every_format() {
    for (_, barrage) in barrages() {
        assert_survives(&barrage);
    }
}

#[test]
fn each_instance_keeps_its_own_time() {
    let [(_, barrage), _] = barrages();
    let timer =
        |elapsed: u32| json!({ "value": { "duration_ns": 1_500_000_000, "elapsed_ns": elapsed } });
    assert_eq!(
        json(&barrage)["states"]["missiles"],
        json!({ "instances": [timer(500_000_000), timer(200_000_000)] })
    );
    let (mut loaded, mut w) = (copy(&barrage), World::default());
    loaded.send(&mut w, &Sense::Enemy(2));
    loaded.send(&mut w, &Sense::Enemy(3));
    assert_eq!(w.take(), "+missiles");
}

#[test]
fn a_join_remembers_what_has_arrived() {
    let [_, (_, barrage)] = barrages();
    assert_eq!(json(&barrage)["arrived"], json!(["firing.Done -> both"]));
    let (mut loaded, mut w) = (copy(&barrage), World::default());
    w.angry = true;
    loaded.update(&mut w, ms(0));
    assert_eq!(w.take(), "+cheer");
}

fn refusal_after(edit: impl FnOnce(&mut Value)) -> String {
    let [(_, barrage), _] = barrages();
    let mut save = json(&barrage);
    edit(&mut save);
    refusal::<Barrage>(save)
}

#[test]
fn a_pool_has_some_instances_and_no_more_than_fit() {
    let with = |count| {
        refusal_after(|save| {
            let instances = &mut save["states"]["missiles"]["instances"];
            *instances = json!(vec![instances[0].clone(); count]);
        })
    };
    assert_eq!(
        with(0),
        "the pool `missiles` is saved as active, but with no instances"
    );
    assert_eq!(
        with(4),
        "the save has more instances of `missiles` than the 3 that it has room for"
    );
}

#[test]
fn a_join_at_which_everything_has_arrived_is_refused() {
    assert_eq!(
        refusal_after(
            |save| save["arrived"] = json!(["firing.Done -> both", "roused.Done -> both"])
        ),
        "every wire into the join `both` is saved as arrived, so it has nothing to wait for"
    );
}

graph! {
    #[derive(Debug, PartialEq)]
    #[graph(serde)]
    graph Single(w: &mut World) {
        state burn = Timer::secs(2);
        state glow(level: u8);
        state hum;
        start -> burn, glow(1), hum;
    }

    #[derive(Debug, PartialEq)]
    #[graph(serde)]
    graph Stacked(w: &mut World) {
        #[pool(2)]
        state burn = Timer::secs(2);
        #[pool(2)]
        state glow(level: u8);
        #[pool(2)]
        state hum;
        start -> burn, glow(1), hum;
    }
}

#[test]
fn a_state_may_become_a_pool_but_not_the_other_way_round() {
    let (mut single, mut stacked, w) = (Single::new(), Stacked::new(), &mut World::default());
    single.start(w);
    stacked.start(w);
    single.update(w, ms(300));
    stacked.update(w, ms(300));
    assert_eq!(reload::<Stacked>(&single), copy(&stacked));
    assert_eq!(
        refusal::<Single>(json(&stacked)),
        "`burn` is saved as a pool, but is not one"
    );
}
