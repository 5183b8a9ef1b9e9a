//! A machine and a graph that between them use every entry of the format.
//!
//! The golden saves are of these items, so change them only as a game's patch might.

use serde::{Deserialize, Serialize};
use statescript::{Repeat, Tick, Timer, prelude::*};

use crate::support::{World, ms};

#[derive(Ports)]
pub enum Hand {
    Left,
    Right,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, State)]
#[state(timed, subgraphs = Hand)]
pub enum Stance {
    Calm,
    Fierce { rage: u8 },
}

impl Behavior<World> for Stance {
    fn on_enter(&mut self, w: &mut World, node: &mut ThisNode<Self>) {
        w.note("+stance");
        node.open(Hand::Right);
    }

    fn on_update(&mut self, _: &mut World, node: &mut ThisNode<Self>) {
        if node.time_in_state() >= ms(300) {
            *self = Self::Fierce { rage: 7 };
            node.open(Hand::Left);
        }
    }

    fn on_exit(&mut self, w: &mut World, _: Reason) {
        w.note("-stance");
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ExitEvents)]
pub enum Outcome {
    Spent(u32),
    Fizzled,
}

pub enum Order {
    Cast(u32),
    Rest,
    Stun,
}

graph! {
    #[derive(Clone, Debug, PartialEq)]
    #[graph(serde, auto_restart)]
    pub graph Spell(w: &mut World) -> Outcome {
        input Order;
        param power: u32 = 10;
        var hits: u32 = 0;

        condition charged = self.power > 0;
        state wind_up = Timer::secs(1.0) with { enter { w.note("+wind_up"); } exit { w.note("-wind_up"); } };
        state channel = Timer::secs(3.0) with { enter { w.note("+channel"); } exit { w.note("-channel"); } };
        state recovery = Timer::secs(2.0) with { enter { w.note("+recovery"); } exit { w.note("-recovery"); } };
        state stance = Stance::Calm;
        state pulse = Tick::millis(250).max_catch_up(4);
        state volley = Repeat::millis(400).times(3);
        state glow(level: u8) { enter { w.note("+glow"); } exit { w.note("-glow"); } }
        state shield { enter { w.note("+shield"); } exit { w.note("-shield"); } }
        watch mood = w.angry;
        listen rest = Order::Rest;
        action hit { w.note("hit"); self.hits = self.hits.saturating_add(1); }

        start -> charged;
        charged.true -> wind_up;
        charged.false -> halt(Outcome::Fizzled);
        wind_up.Done -> channel;
        channel.subgraph -> stance, pulse, mood, rest;
        channel.Done -> recovery;
        stance.Calm -> glow(1);
        stance.Fierce -> glow(2), volley;
        stance.Right -> shield;
        mood.true -> shield;
        pulse.Fired -> hit;
        volley.Fired -> hit;
        rest.Heard -> channel.abort;
        complete Outcome::Spent(self.hits);
    }

    #[derive(Clone, Debug, PartialEq)]
    #[graph(serde, timed)]
    pub machine Patrol(w: &mut World) {
        var laps: u8 = 0;

        choice turn;
        state out;
        state back { enter { w.note("+back"); } exit { w.note("-back"); } }

        start -> out;
        out -> back after 1s;
        back -> turn after 2s;
        turn -> out do { self.laps = self.laps.wrapping_add(1); };
    }

    #[derive(Clone, Debug, PartialEq)]
    #[graph(serde)]
    pub machine Brain(w: &mut World) {
        input Order;
        var last: Option<BrainState> = None;

        #[keep]
        state patrol = Patrol::new();
        state cast(power: u32) = Spell::new().with_power(power);
        state stunned(by: char) { enter { w.note("+stunned"); } exit { w.note("-stunned"); } }

        start -> patrol;
        _ -> cast(*power) on Order::Cast(power);
        _ -> stunned('x') on Order::Stun;
        stunned -> patrol after 500ms;
        cast.Spent(_) -> patrol do { w.note("spent"); };
        cast.Fizzled -> patrol do { w.note("fizzled"); };
        on_change(from, _) { self.last = from; }
    }
}

/// The states that note their hooks.
pub const NOTED: [&str; 8] = [
    "wind_up", "channel", "recovery", "stance", "glow", "shield", "back", "stunned",
];

/// A brain that has patrolled for 1.5 s, and is on its way back.
fn patrolling(w: &mut World) -> Brain {
    let mut brain = Brain::new();
    brain.start(w);
    brain.advance(w, ms(1500));
    brain
}

fn ordered(w: &mut World, order: &Order, millis: u64) -> Brain {
    let mut brain = patrolling(w);
    brain.send(w, order);
    if millis > 0 {
        brain.advance(w, ms(millis));
    }
    brain
}

pub type Scene = fn(&mut World) -> Brain;

/// A brain in each status, and at each moment that has something of its own to save.
pub const SCENES: [(&str, Scene); 7] = [
    ("ready", |_| Brain::new()),
    ("patrolling", patrolling),
    ("channelling", |w| ordered(w, &Order::Cast(5), 1600)),
    ("exit_held", |w| ordered(w, &Order::Cast(0), 0)),
    ("stunned", |w| ordered(w, &Order::Stun, 200)),
    ("paused", |w| {
        let mut brain = ordered(w, &Order::Cast(5), 400);
        brain.pause();
        brain
    }),
    ("halted", |w| {
        let mut brain = patrolling(w);
        brain.stop(w);
        brain
    }),
];

pub fn scene(name: &str) -> Brain {
    let (_, play) = SCENES.iter().find(|(scene, _)| *scene == name).unwrap();
    play(&mut World::default())
}

/// Runs the brain through all that may lie ahead of it, stops it, and gives the world that saw this.
pub fn play_out(mut brain: Brain) -> World {
    let mut w = World::default();
    brain.start(&mut w);
    for frame in 0..30 {
        w.angry = frame % 8 > 4;
        brain.update(&mut w, ms(230));
    }
    brain.stop(&mut w);
    assert_eq!(brain.active().count(), 0);
    w
}
