//! What is loaded equals what was saved, and goes on as that would.

use core::hash::BuildHasher;
use std::hash::RandomState;

use serde::{Deserialize, Serialize};
use serde_json::json;
use statescript::{Tick, Timer, Wake, prelude::*};

use crate::game::{Brain, Order, Outcome, SCENES, Spell, play_out, scene};
use crate::support::{World, copy, json, ms};

#[test]
fn every_scene_goes_on_as_if_it_had_not_been_saved() {
    for (name, _) in SCENES {
        let brain = scene(name);
        assert_eq!(play_out(copy(&brain)), play_out(brain), "{name}");
    }
}

#[test]
fn a_save_holds_elapsed_time_and_no_countdown() {
    let mut w = World::default();
    let mut spell = Spell::new();
    spell.start(&mut w);
    // The countdown takes these steps, and the timer is not touched.
    spell.update(&mut w, ms(100));
    spell.update(&mut w, ms(200));
    assert_eq!(
        json(&spell)["states"]["wind_up"]["value"],
        json!({ "duration_ns": 1_000_000_000, "elapsed_ns": 300_000_000 })
    );
    assert_eq!(copy(&spell).next_wake(), Wake::In(ms(700)));

    let stunned = scene("stunned");
    assert_eq!(
        json(&stunned)["states"]["stunned"],
        json!({ "value": { "by": "x" }, "elapsed_ns": 200_000_000 })
    );
    assert_eq!(copy(&stunned).next_wake(), Wake::In(ms(300)));
}

#[test]
fn a_held_exit_is_handed_over_after_the_load() {
    let mut w = World::default();
    copy(&scene("exit_held")).update(&mut w, ms(1));
    assert_eq!(w.take(), "fizzled +back");
}

#[test]
fn history_is_saved_by_name() {
    let brain = scene("stunned");
    assert_eq!(json(&brain)["kept"]["patrol"]["history"], "back");
    let mut w = World::default();
    copy(&brain).update(&mut w, ms(300));
    assert_eq!(w.take(), "-stunned +back");
}

#[test]
fn an_automatic_restart_stays_pending_and_a_stop_stays_final() {
    let mut w = World::default();
    let mut spell = Spell::new().with_power(0);
    spell.start(&mut w);
    let restarted = copy(&spell).update(&mut w, ms(1));
    assert_eq!(restarted, Step::Finished(Outcome::Fizzled));
    spell.stop(&mut w);
    assert_eq!(copy(&spell).update(&mut w, ms(1)), Step::Ignored);
}

#[test]
fn a_node_with_two_owners_stays_with_the_one_that_started_it() {
    let mut w = World::default();
    let mut spell = Spell::new();
    spell.start(&mut w);
    w.angry = true;
    spell.update(&mut w, ms(1000));
    let mut spell = copy(&spell);
    w.angry = false;
    spell.update(&mut w, ms(1));
    assert_eq!(w.balance("shield"), 1);
    spell.send(&mut w, &Order::Rest);
    assert_eq!(w.balance("shield"), 0);
}

#[test]
fn an_item_that_would_not_load_is_not_saved() {
    let mut brain: Brain = scene("channelling");
    let spell = brain.states_mut().cast().unwrap();
    spell.stop(&mut World::default());
    assert_eq!(
        serde_json::to_string(&brain).unwrap_err().to_string(),
        "`cast` is active, but the item in it is not running"
    );
}

graph! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    #[graph(serde, const_new)]
    graph Twins(w: &mut World) {
        state r#move = Timer::millis(100);
        state fade;
        state beat = Tick::millis(30) with { update { w.note("beat"); } };

        start -> r#move, beat;
        r#move.on_deactivate(Reason::Aborted) -> fade;
        r#move.on_deactivate(Reason::Finished) -> fade;
        r#move[4] -> fade;
    }
}

#[test]
fn wires_between_the_same_ports_are_told_apart() {
    let (mut w, mut twins) = (World::default(), Twins::new());
    twins.start(&mut w);
    twins.update(&mut w, ms(100));
    assert_eq!(
        json(&copy(&twins))["wires"],
        json!([
            "start -> move",
            "move.on_deactivate -> fade #2",
            "start -> beat"
        ])
    );
}

#[test]
fn a_copy_rolls_back_and_its_replay_is_equal() {
    let (mut w, mut twins, hasher) = (World::default(), Twins::new(), RandomState::new());
    twins.start(&mut w);
    let mut replay = twins;
    twins.update(&mut w, ms(20));
    assert_ne!(twins, replay);
    // Other steps leave the countdown elsewhere, which is not to show.
    replay.update(&mut w, ms(5));
    replay = copy(&replay);
    replay.update(&mut w, ms(15));
    assert_eq!(twins, replay);
    assert_eq!(hasher.hash_one(twins), hasher.hash_one(replay));
}

trait Radio {
    fn level(&self) -> u8;
}

/// It has no serde impls.
struct Antenna;

impl Radio for Antenna {
    fn level(&self) -> u8 {
        3
    }
}

/// Nor has this, which no machine below can hold.
#[derive(Debug, PartialEq, ExitEvents)]
enum Fault {
    Lost,
}

#[derive(Debug, Default, PartialEq, Serialize, Deserialize, State)]
#[state(exits = Fault)]
struct Listening<T>(T);

impl<T, R: Radio> Behavior<R> for Listening<T> {
    fn on_check(&mut self, radio: &mut R, _: &ThisNode<Self>) -> Option<Fault> {
        (radio.level() == 0).then_some(Fault::Lost)
    }
}

graph! {
    #[derive(Debug, PartialEq)]
    #[graph(serde)]
    machine Link<R: Radio, T: Default>(radio: &mut R) -> Fault {
        var seen: T = T::default();
        state sending(frame: T, level: u8);
        #[keep]
        state listening = Listening::<T>::default();

        start -> listening;
        listening -> sending(T::default(), radio.level()) after 1s;
        listening.Lost -> halt(Fault::Lost);
    }

    #[derive(Debug, PartialEq)]
    #[graph(serde)]
    graph Station<R, const N: usize>(radio: &mut R) where R: Radio {
        state link = Link::<R, u16>::new();
        state buffer(size: usize = N);
        start -> link, buffer;
    }

    #[derive(Debug, PartialEq)]
    #[graph(serde)]
    machine Network<R: Radio>(radio: &mut R) {
        state direct = Link::<R, u8>::new();
        state relayed = Station::<R, 4>::new();
        start -> direct;
        direct.Lost -> halt;
        direct -> relayed after 2s;
        relayed.Done -> halt;
    }
}

#[test]
fn a_generic_item_asks_only_for_what_it_stores() {
    let mut network = Network::new();
    network.start(&mut Antenna);
    for _ in 0..4 {
        network = copy(&network);
        network.update(&mut Antenna, ms(1000));
    }
    let link = &json(&network)["states"]["relayed"]["value"]["states"]["link"]["value"];
    assert_eq!(
        link["states"]["sending"]["value"],
        json!({ "frame": 0, "level": 3 })
    );
}

/// More states than share a word of bits, or have methods of their own.
macro_rules! crowds {
    ($($state:ident)*) => {
        graph! {
            #[derive(Debug, PartialEq)]
            #[graph(serde)]
            graph Wide(w: &mut World) {
                state owner = Timer::secs(1.0);
                $(state $state = Timer::secs(2.0); owner.subgraph -> $state; start -> $state;)*
                start -> owner;
            }

            #[derive(Debug, PartialEq)]
            #[graph(serde)]
            machine Long(w: &mut World) {
                state first;
                $(#[allow(unreachable)] state $state;)*
                start -> first;
                z9 -> first after 1s;
            }
        }
    };
}

crowds! {
    a0 a1 a2 a3 a4 a5 a6 a7 a8 a9 b0 b1 b2 b3 b4 b5 b6 b7 b8 b9 c0 c1 c2 c3 c4 c5 c6 c7 c8 c9
    d0 d1 d2 d3 d4 d5 d6 d7 d8 d9 e0 e1 e2 e3 e4 e5 e6 e7 e8 e9 f0 f1 f2 f3 f4 f5 f6 f7 f8 f9
    g0 g1 g2 g3 g4 g5 g6 g7 g8 g9 h0 h1 h2 h3 h4 h5 h6 h7 h8 h9 i0 i1 i2 i3 i4 i5 i6 i7 i8 i9
    j0 j1 j2 j3 j4 j5 j6 j7 j8 j9 k0 k1 k2 k3 k4 k5 k6 k7 k8 k9 l0 l1 l2 l3 l4 l5 l6 l7 l8 l9
    z0 z1 z2 z3 z4 z5 z6 z7 z8 z9
}

#[test]
fn large_items_are_saved_like_small_ones() {
    let (mut w, mut wide, mut long) = (World::default(), Wide::new(), Long::new());
    wide.start(&mut w);
    wide.update(&mut w, ms(1500));
    assert_eq!(copy(&wide).active().count(), 130);
    assert_eq!(copy(&wide).next_wake(), Wake::In(ms(500)));

    long.start(&mut w);
    for state in LongState::ALL {
        long.switch_to(&mut w, state).unwrap();
        long.update(&mut w, ms(400));
        assert_eq!(copy(&long).state(), Some(state));
    }
    assert_eq!(copy(&long).next_wake(), Wake::In(ms(600)));
}
