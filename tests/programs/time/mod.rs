//! `next_wake` and `advance`: sleeping misses nothing, and the frame rate changes nothing.

use crate::support::ms;
use core::time::Duration;
use statescript::{Done, Repeat, Tick, Timer, Wake, prelude::*};

/// More effects than this can only come from a loop that would not end.
const RUNAWAY: usize = 200_000;

#[derive(Default)]
struct World {
    now: Duration,
    alarm: bool,
    /// Each effect with its time in milliseconds.
    trace: Vec<(u128, &'static str)>,
}

impl World {
    fn note(&mut self, effect: &'static str) {
        assert!(self.trace.len() < RUNAWAY, "the work is not bounded");
        self.trace.push((self.now.as_millis(), effect));
    }

    fn effects(&self) -> Vec<&'static str> {
        self.trace.iter().map(|&(_, effect)| effect).collect()
    }
}

/// Whether an update is wanted without delay.
fn is_due(wake: Wake) -> bool {
    wake == Wake::EveryUpdate || wake == Wake::In(Duration::ZERO)
}

graph! {
    machine Lights(w: &mut World) {
        param green_time: Duration = ms(2500);
        state red { enter { w.note("red"); } }
        state green { enter { w.note("green"); } }
        state amber = Timer::millis(700) with { enter { w.note("amber"); } };
        start -> red;
        red -> green after 3s;
        green -> amber after (self.green_time);
        amber.Done -> red;
    }

    graph Spell(w: &mut World) {
        state wind_up = Timer::millis(450);
        state active = Timer::millis(2100);
        state burn = Tick::millis(700);
        state sparks = Repeat::millis(300).times(3);
        state recovery = Timer::millis(1001);
        start -> wind_up;
        wind_up.Done -> active do { w.note("active"); };
        active.subgraph -> burn, sparks;
        burn.Fired -> do { w.note("burn"); };
        sparks.Fired -> do { w.note("spark"); };
        active.Done -> recovery do { w.note("recovery"); };
        recovery.Done -> do { w.note("ready"); };
    }

    graph Flash(w: &mut World) {
        action flash { w.note("flash"); }
        start -> flash;
    }

    /// Passes through three kinds of state that take no time.
    machine Caster(w: &mut World) {
        state rest;
        state zero_timer = Timer::millis(0);
        state zero_delay;
        state flash = Flash::new();
        state spell = Spell::new();
        start -> rest;
        rest -> zero_timer after 1s;
        zero_timer.Done -> zero_delay;
        zero_delay -> flash after 0s;
        flash.Done -> spell;
        spell.Done -> halt;
    }

    graph Street(w: &mut World) {
        state lights = Lights::new();
        state caster = Caster::new();
        start -> lights, caster;
    }

    /// The same street, keeping the world's clock itself so that `advance` can be timed.
    machine ClockedStreet(w: &mut World) {
        update(dt) { w.now += dt; }
        state street = Street::new();
        start -> street;
        street.Done -> halt;
    }
}

/// What `Street` does in its first eight seconds.
const STREET: [(u128, &str); 14] = [
    (0, "red"),
    (1000, "flash"),
    (1450, "active"),
    (1750, "spark"),
    (2050, "spark"),
    (2150, "burn"),
    (2350, "spark"),
    (2850, "burn"),
    (3000, "green"),
    (3550, "burn"),
    (3550, "recovery"),
    (4551, "ready"),
    (5500, "amber"),
    (6200, "red"),
];

/// Starts the subject in a new world.
macro_rules! started {
    ($subject:expr) => {{
        let (mut subject, mut world) = ($subject, World::default());
        subject.start(&mut world);
        (subject, world)
    }};
}

// After the macro, which they use.
mod advance;
mod extremes;
mod next_wake;
mod sleeping;
