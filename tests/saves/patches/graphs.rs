//! Patches to a graph's nodes and wires.

use statescript::{Tick, Timer, prelude::*};

use crate::support::{World, bytes, items, json, ms, played, refusal, reload, through_json};

items! {
    graph Burn(w) {
        param power: u32 = 1;
        var hits: u32 = 0;
        state wind_up = Timer::secs(1.0);
        state active = Timer::secs(2.0);
        state pulse = Tick::millis(400);
        start -> wind_up;
        wind_up.Done -> active;
        active.subgraph -> pulse;
        pulse.Fired -> do { self.hits += 1; };
    }

    graph Reordered(w) {
        var heat: u32 = self.power * self.scale;
        var hits: u32 = 0;
        param scale: u32 = 10;
        param power: u32 = 1;
        state recovery = Timer::secs(1.0);
        state pulse = Tick::millis(400);
        action announce { w.note("go"); }
        state active = Timer::secs(2.0);
        state wind_up = Timer::secs(1.0);
        pulse.Fired -> do { self.hits += 1; };
        active.Done -> recovery;
        active[3] -> pulse;
        announce -> active;
        wind_up[4] -> announce;
        start -> wind_up;
    }

    graph Trimmed(w) {
        param power: u32 = 1;
        state active = Timer::secs(2.0);
        state pulse = Tick::millis(400);
        start -> active;
        active.subgraph -> pulse;
    }

    graph SecondInput(w) {
        param power: u32 = 1;
        var hits: u32 = 0;
        state guard;
        state wind_up = Timer::secs(1.0);
        state active = Timer::secs(2.0);
        state pulse = Tick::millis(400);
        start -> guard, wind_up;
        wind_up.on_abort -> pulse;
        wind_up.Done -> active;
        active.subgraph -> pulse;
    }

    graph Rewired(w) {
        param power: u32 = 1;
        var hits: u32 = 0;
        state wind_up = Timer::secs(1.0);
        state active = Timer::secs(2.0);
        state pulse = Tick::millis(400);
        action light {}
        start -> wind_up;
        wind_up.on_abort -> pulse;
        wind_up.Done -> active;
        active.subgraph -> light;
        light -> pulse;
    }

    graph NewOwner(w) {
        param power: u32 = 1;
        var hits: u32 = 0;
        state owner;
        state wind_up = Timer::secs(1.0);
        state active = Timer::secs(2.0);
        state pulse = Tick::millis(400);
        start -> owner;
        owner.subgraph -> wind_up;
        wind_up.Done -> active;
        active.subgraph -> pulse;
    }
}

#[test]
fn nodes_and_vars_may_be_reordered_and_added() {
    let mut new: Reordered = reload(&played!(Burn::new().with_power(7), 1500));
    assert_eq!((new.vars().hits, new.vars().heat), (1, 70));
    let mut w = World::default();
    new.advance(&mut w, ms(1500));
    assert_eq!(new.vars().hits, 5);
    assert!(new.active().eq([ReorderedState::Recovery]));
    assert_eq!(w.take(), "");
}

#[test]
fn vars_and_inactive_nodes_may_be_removed() {
    let old = played!(Burn::new().with_power(7), 1500);
    let new: Trimmed = through_json(&old);
    assert_eq!(new, played!(Trimmed::new().with_power(7), 500));
    // Postcard cannot pass over a value whose type is gone.
    assert!(postcard::from_bytes::<Trimmed>(&bytes(&old)).is_err());
}

#[test]
fn an_active_node_that_is_gone_is_named() {
    assert_eq!(
        refusal::<Trimmed>(json(&played!(Burn::new(), 500))),
        "the save has `wind_up` active, but `Trimmed` has no such state"
    );
}

#[test]
fn a_node_that_gains_an_input_keeps_its_owner() {
    let old = played!(Burn::new(), 1500);
    let mut new: SecondInput = reload(&old);
    assert_eq!(new.active().count(), 2);
    assert_eq!(reload::<Burn>(&new), old);
    new.update(&mut World::default(), ms(1500));
    assert_eq!(new.status(), Status::Halted);
}

#[test]
fn a_node_whose_wire_is_gone_is_given_an_owner() {
    let mut new: Rewired = reload(&played!(Burn::new(), 1500));
    new.update(&mut World::default(), ms(1500));
    assert_eq!(new.status(), Status::Halted);
}

#[test]
fn an_owner_may_be_added_above_what_is_running() {
    let mut new: NewOwner = reload(&played!(Burn::new(), 500));
    let mut w = World::default();
    new.advance(&mut w, ms(1000));
    assert!(
        new.active()
            .eq([NewOwnerState::Active, NewOwnerState::Pulse])
    );
    assert_eq!(
        new.advance(&mut w, ms(1500)).finished(),
        Some(statescript::Done::Done)
    );
}

/// Declares a graph in which `late` starts `glow` through an action, and `early` could have.
macro_rules! lamps {
    ($($name:ident($action:ident);)*) => {
        items! { $(graph $name(w) {
            state early = Timer::secs(1.0);
            state late = Timer::secs(2.0);
            state glow;
            action $action {}
            start -> early, late;
            early.on_abort -> glow;
            late.subgraph -> $action;
            $action -> glow;
        })* }
    };
}

lamps! {
    Lamp(light);
    RenamedLamp(kindle);
}

#[test]
fn a_renamed_action_is_a_removed_wire_to_the_node_after_it() {
    let save = json(&reload::<RenamedLamp>(&played!(Lamp::new(), 500)));
    assert_eq!(
        save["wires"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|wire| wire.to_string().contains("glow"))
            .collect::<Vec<_>>(),
        ["early.on_abort -> glow"]
    );
}

items! {
    graph Relay(w) {
        state first = Timer::secs(2.0);
        state spark = Timer::millis(100);
        state second = Timer::secs(2.0);
        start -> first, spark;
        spark.Done -> second;
    }

    graph ShortRelay(w) {
        state first = Timer::secs(2.0);
        state second = Timer::secs(2.0);
        start -> first;
        first.Done -> second;
    }
}

#[test]
fn removing_a_node_can_leave_active_states_that_share_storage() {
    assert_eq!(
        refusal::<ShortRelay>(json(&played!(Relay::new(), 500))),
        "`first` and `second` cannot be active together"
    );
}
