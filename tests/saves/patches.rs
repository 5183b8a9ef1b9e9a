//! A save of one version of an item loads into the next.

use serde::{Deserialize, Serialize};
use statescript::{Tick, Timer, Wake, prelude::*};

use crate::support::{World, bytes, json, ms, refusal, reload, through_json};

/// Declares items that can be saved and compared.
macro_rules! items {
    ($($(#[$option:meta])* $kind:ident $name:ident($w:ident) $body:tt)*) => {
        graph! { $(#[derive(Debug, PartialEq)] #[graph(serde)] $(#[$option])* $kind $name($w: &mut World) $body)* }
    };
}

/// A new item that has run for some milliseconds.
macro_rules! played {
    ($item:expr, $millis:expr) => {{
        let (mut item, mut w) = ($item, World::default());
        item.start(&mut w);
        item.advance(&mut w, ms($millis));
        item
    }};
}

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
    assert_eq!(
        refusal::<Sentry>(json(&played!(Longer::new(), 9000))),
        "the save has `asleep` active, but `Sentry` has no such state"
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

items! {
    machine Sentry(w) {
        state alert;
        state idle;
        start -> alert;
        alert -> idle after 2s;
    }

    machine Longer(w) {
        state asleep;
        state idle;
        state alert;
        start -> alert;
        alert -> idle after 5s;
        idle -> asleep after 1s;
    }

    #[graph(timed)]
    machine Clocked(w) {
        state idle;
        state alert;
        start -> alert;
        alert -> idle if w.angry;
    }
}

#[test]
fn a_changed_delay_counts_from_the_time_already_spent() {
    let longer: Longer = reload(&played!(Sentry::new(), 1500));
    assert_eq!(longer.next_wake(), Wake::In(ms(3500)));

    let mut overdue: Sentry = reload(&played!(Longer::new(), 4000));
    overdue.update(&mut World::default(), ms(0));
    assert_eq!(overdue.state(), Some(SentryState::Idle));

    let clocked: Clocked = reload(&played!(Sentry::new(), 1500));
    assert_eq!(clocked.time_in_state(), ms(1500));
}

#[test]
fn a_new_delay_counts_from_the_load() {
    let longer: Longer = reload(&played!(Sentry::new(), 9000));
    assert_eq!(longer.next_wake(), Wake::In(ms(1000)));
}

/// Declares a state type that opens its right hand, and a graph with a state behind each of its ports.
macro_rules! dancers {
    ($module:ident, [$($hand:ident),*], [$($option:ident)?], $variants:tt) => {
        mod $module {
            use super::*;

            #[derive(Ports)]
            #[expect(dead_code, reason = "the other ports only take up indices")]
            pub enum Hand { $($hand),* }

            #[derive(Debug, PartialEq, Serialize, Deserialize, State)]
            #[state(subgraphs = Hand, $($option)?)]
            pub enum Pose $variants

            impl Behavior<World> for Pose {
                fn on_enter(&mut self, _: &mut World, node: &mut ThisNode<Self>) {
                    node.open(Hand::Right);
                }

                fn on_update(&mut self, w: &mut World, node: &mut ThisNode<Self>) {
                    if w.angry {
                        node.close(Hand::Right);
                        *self = Self::Low;
                    }
                }
            }

            graph! {
                #[derive(Debug, PartialEq)]
                #[graph(serde)]
                pub graph Dance(w: &mut World) {
                    state pose = Pose::High(3);
                    state sword { exit { w.note("-sword"); } }
                    state wings { exit { w.note("-wings"); } }
                    start -> pose;
                    pose.Right -> sword;
                    pose.High -> wings;
                }
            }
        }
    };
}

dancers!(old, [Left, Right], [], { Low, High(u8) });
dancers!(new, [Right, Third, Left], [timed], { High(u8), Middle, Low });

#[test]
fn a_states_ports_and_variants_may_be_reordered_and_it_may_become_timed() {
    let mut dance: new::Dance = reload(&played!(old::Dance::new(), 100));
    assert_eq!(dance, played!(new::Dance::new(), 0));
    assert_eq!(reload::<old::Dance>(&dance), played!(old::Dance::new(), 0));
    let mut w = World::default();
    dance.update(&mut w, ms(1));
    w.angry = true;
    w.note("angry");
    dance.update(&mut w, ms(1));
    assert_eq!(w.take(), "angry -sword -wings");
}

/// Declares a machine that has left the kept `duty` after some seconds.
macro_rules! shifts {
    ($($name:ident($(#[$keep:meta])? $duty:ident, $seconds:tt);)*) => {
        items! { $(machine $name(w) {
            $(#[$keep])? state duty = $duty::new();
            state off;
            start -> duty;
            duty -> off after $seconds;
            off -> duty if w.angry;
        })* }
    };
}

shifts! {
    Shift(#[keep] Sentry, 3s);
    LongShift(#[keep] Longer, 9s);
    Forgetful(Sentry, 3s);
}

#[test]
fn history_follows_its_state_and_goes_when_that_goes() {
    let mut w = World {
        angry: true,
        ..World::default()
    };
    let mut moved: LongShift = reload(&played!(Shift::new(), 3000));
    moved.update(&mut w, ms(1));
    assert_eq!(
        moved.states().duty().unwrap().state(),
        Some(LongerState::Idle)
    );

    let mut gone: Shift = reload(&played!(LongShift::new(), 9000));
    gone.update(&mut w, ms(1));
    assert_eq!(
        gone.states().duty().unwrap().state(),
        Some(SentryState::Alert)
    );

    let unkept: Forgetful = through_json(&played!(Shift::new(), 3000));
    assert_eq!(unkept, played!(Forgetful::new(), 3000));
}

items! {
    machine Aim(w) {
        state aiming(x: i8, y: i8);
        start -> aiming(1, 2);
    }

    machine Swapped(w) {
        state aiming(y: i8, x: i8);
        start -> aiming(2, 1);
    }

    machine Deeper(w) {
        state aiming(x: i8, y: i8, z: i8);
        start -> aiming(1, 2, 3);
    }
}

#[test]
fn the_parameters_of_an_inline_state_go_by_name() {
    let old = played!(Aim::new(), 0);
    assert_eq!(reload::<Swapped>(&old), played!(Swapped::new(), 0));
    assert_eq!(through_json::<Aim>(&played!(Deeper::new(), 0)), old);
    assert_eq!(refusal::<Deeper>(json(&old)), "missing field `z`");
}

items! {
    machine Unsigned(w) { var gold: u32 = 101; state on; start -> on; }
    machine Signed(w) { var gold: i32 = 0; state on; start -> on; }
    machine Worded(w) { var gold: bool = false; state on; start -> on; }
    machine Required(w) { param gold: u32; state on; start -> on; }
    machine Poor(w) { state on; start -> on; }
}

#[test]
fn a_changed_type_is_converted_or_refused_only_by_a_self_describing_format() {
    let old = Unsigned::new();
    assert_eq!(through_json::<Signed>(&old).vars().gold, 101);
    assert_eq!(
        refusal::<Worded>(json(&old)),
        "invalid type: integer `101`, expected a boolean"
    );
    let misread: Signed = postcard::from_bytes(&bytes(&old)).unwrap();
    assert_eq!(misread.vars().gold, -51);
}

#[test]
fn a_save_must_have_each_required_param() {
    assert_eq!(reload::<Required>(&Unsigned::new()), Required::new(101));
    assert_eq!(
        refusal::<Required>(json(&Poor::new())),
        "missing field `gold`"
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
