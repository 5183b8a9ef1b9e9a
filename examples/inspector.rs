//! A few guards and abilities to watch in the browser.
//!
//! `cargo run --example inspector --features inspector [-- ADDRESS]`

use statescript::{Inspector, Probe, Tick, Timer, prelude::*};
use std::process::ExitCode;
use std::time::Duration;

const FRAME: Duration = Duration::from_millis(20);
const MOVE: Tag = Tag::new("action.move");

struct Actor {
    health: u32,
    mana: u32,
    damage_dealt: u32,
}

enum Sense {
    Noise,
    Enemy,
    Hit,
}

graph! {
    /// Wind up, burn for three seconds, recover.
    graph Fireball(actor: &mut Actor) {
        input Sense;

        /// The tell that gives the target time to dodge.
        state wind_up = Timer::secs(1.0);
        /// Everything behind `subgraph` ends with this timer.
        state burning = Timer::secs(3.0);
        state pulse = Tick::millis(750);
        /// A hit cuts the spell short.
        listen struck = Sense::Hit;
        action burn { actor.damage_dealt += 10; }
        state recovery = Timer::secs(1.0);

        start -> wind_up;
        wind_up.Done -> burning;
        burning.subgraph -> pulse, struck;
        pulse.Fired -> burn;
        struck.Heard -> burning.abort;
        burning.Done -> recovery;
    }

    /// Walks between two posts.
    machine Patrol(actor: &mut Actor) {
        state walk;
        state look_around = Timer::secs(1.5);

        start -> walk;
        walk -> look_around after 2s;
        look_around.Done -> walk;
    }

    /// Patrols, looks into noises, and fights until it is hurt.
    machine Guard(actor: &mut Actor) {
        input Sense;

        #[tag("calm")]
        state patrol = Patrol::new() with { update { actor.mana = (actor.mana + 1).min(100); } };
        /// Goes to where the noise came from.
        state search;
        /// Stands still and casts. A hit can cut the spell short.
        #[tag("combat.cast")]
        #[bans(MOVE)]
        state cast = Fireball::new() with { enter { actor.mana -= 40; } };
        #[tag("combat.flee")]
        state flee { exit { actor.health = 100; } }

        start -> patrol;
        /// Survival comes before all else.
        _ -> flee if actor.health < 30;
        patrol -> search on Sense::Noise;
        search -> cast on Sense::Enemy if actor.mana >= 40;
        search -> patrol after 4s;
        cast.Done -> search;
        flee -> patrol after 3s;
    }

    /// Heals for a while, twice as fast when badly hurt.
    graph Regeneration(actor: &mut Actor) {
        state lasting = Timer::secs(6.0);
        watch hurt = actor.health < 50;
        state fast = Tick::millis(500);
        state slow = Tick::secs(1.0);
        condition has_mana = actor.mana > 0;
        action heal { actor.health = (actor.health + 5).min(100); }
        action fizzle { actor.mana += 1; }
        state cooldown = Timer::secs(2.0);

        start -> lasting;
        lasting.subgraph -> hurt;
        hurt.true -> fast;
        hurt.false -> slow;
        fast.Fired -> has_mana;
        slow.Fired -> has_mana;
        has_mana.true -> heal;
        has_mana.false -> fizzle;
        lasting.Done -> cooldown;
    }
}

/// An actor, and each of its instances with the probe that shows it.
struct Npc {
    actor: Actor,
    brain: (Guard, Probe),
    regeneration: (Regeneration, Probe),
}

impl Npc {
    fn spawn(name: &str, inspector: &Inspector) -> Self {
        let mut npc = Self {
            actor: Actor {
                health: 100,
                mana: 100,
                damage_dealt: 0,
            },
            brain: (Guard::new(), inspector.probe(name)),
            regeneration: (
                Regeneration::new(),
                inspector.probe(format!("{name} / heal")),
            ),
        };
        let (brain, probe) = &mut npc.brain;
        brain.traced(probe).start(&mut npc.actor);
        npc
    }

    fn live_one_frame(&mut self, dice: &mut fastrand::Rng) {
        let actor = &mut self.actor;
        let (brain, probe) = &mut self.brain;
        let sense = match dice.u32(..400) {
            0..2 => Some(Sense::Noise),
            2..6 => Some(Sense::Enemy),
            6 => {
                actor.health = actor.health.saturating_sub(40);
                Some(Sense::Hit)
            }
            _ => None,
        };
        if let Some(sense) = sense {
            brain.traced(probe).send(actor, &sense);
        }
        brain.traced(probe).update(actor, FRAME);

        let (regeneration, probe) = &mut self.regeneration;
        if regeneration.status() != Status::Running {
            regeneration.traced(probe).restart(actor);
        }
        regeneration.traced(probe).update(actor, FRAME);
    }
}

fn main() -> ExitCode {
    let started = std::env::args()
        .nth(1)
        .map_or_else(Inspector::start, Inspector::bind);
    let inspector = match started {
        Ok(inspector) => inspector,
        Err(error) => {
            eprintln!("{error}");
            return ExitCode::FAILURE;
        }
    };
    println!("Open {}", inspector.url());

    let mut dice = fastrand::Rng::with_seed(7);
    let mut npcs = ["gate", "tower", "cellar", "bridge"].map(|post| Npc::spawn(post, &inspector));
    loop {
        for npc in &mut npcs {
            npc.live_one_frame(&mut dice);
        }
        std::thread::sleep(FRAME);
    }
}
