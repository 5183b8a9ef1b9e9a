//! The instances of the game, and the steps that a test can ask for.

use crate::boss::{Boss, BossState, Ev, W};
use crate::items::{Awkward, Brain, BrainJump, Hero, Order, Sockets};
use crate::ogre::Ogre;
use statescript::{Inspector, Probe, graph};
use std::time::Duration;

graph! {
    /// Panics on its way to `broken`.
    machine Light(_: &mut ()) {
        input Order;
        state red;
        state green;
        state broken { enter { panic!("this test's light is meant to break"); } }

        start -> red;
        red -> green after 3s;
        green -> broken on Order::Attack;
    }
}

pub struct World<'a> {
    inspector: &'a Inspector,
    hero: Hero,
    arena: W,
    brain: (Brain, Probe),
    boss: (Boss, Probe),
    ogre: (Ogre, Probe),
    light: (Light, Probe),
    /// Those that only stand there.
    extras: Vec<(String, Probe)>,
}

impl<'a> World<'a> {
    pub fn new(inspector: &'a Inspector) -> Self {
        let mut world = Self {
            inspector,
            hero: Hero {
                health: 100,
                ..Hero::default()
            },
            arena: W {
                health: 100,
                stamina: 50,
                mana: 100,
                distance: 3.0,
                ..W::default()
            },
            brain: (Brain::new(), inspector.probe("server")),
            boss: (Boss::new(), inspector.probe("boss")),
            ogre: (Ogre::new(), inspector.probe("ogre")),
            light: (Light::new(), inspector.probe("light")),
            extras: Vec::new(),
        };
        world
            .brain
            .0
            .traced(&mut world.brain.1)
            .start(&mut world.hero);
        world
            .boss
            .0
            .traced(&mut world.boss.1)
            .start(&mut world.arena);
        world.light.0.traced(&mut world.light.1).start(&mut ());
        world
            .ogre
            .0
            .traced(&mut world.ogre.1)
            .start(&mut world.arena);
        world.spawn("client");
        let (mut awkward, mut sockets) = (
            inspector.probe("<img src=x onerror=alert(1)>"),
            inspector.probe("sockets"),
        );
        Awkward::new().traced(&mut awkward).start(&mut world.hero);
        Sockets::new().traced(&mut sockets).start(&mut world.hero);
        world.extras.extend([
            ("awkward".to_owned(), awkward),
            ("sockets".to_owned(), sockets),
        ]);
        world
    }

    fn spawn(&mut self, name: &str) {
        let mut probe = self.inspector.probe(name);
        Brain::new().traced(&mut probe).start(&mut self.hero);
        self.extras.push((name.to_owned(), probe));
    }

    /// Gives `None` if there is no such step.
    pub fn take(&mut self, step: &str, argument: &str) -> Option<()> {
        let (hero, arena) = (&mut self.hero, &mut self.arena);
        let mut brain = self.brain.0.traced(&mut self.brain.1);
        let mut boss = self.boss.0.traced(&mut self.boss.1);
        let mut ogre = self.ogre.0.traced(&mut self.ogre.1);
        let mut light = self.light.0.traced(&mut self.light.1);
        let seconds = || argument.parse().ok().map(Duration::from_secs_f64);
        match step {
            "attack" => _ = brain.send(hero, &Order::Attack),
            "flinch" => _ = brain.send(hero, &Order::Flinch),
            "tick" => _ = brain.update(hero, Duration::from_millis(300)),
            "flood" => (0..50_000).for_each(|_| _ = brain.jump_to(hero, BrainJump::Respawn)),
            "boss-wait" => _ = boss.advance(arena, seconds()?),
            "boss-send" => _ = boss.send(arena, &event(argument)?),
            "boss-switch" => boss.switch_by_tag(arena, argument).ok()?,
            "boss-duel" => boss.switch_to(arena, BossState::Duel).ok()?,
            "boss-stop" => boss.stop(arena),
            "ogre-wait" => _ = ogre.advance(arena, seconds()?),
            "ogre-send" => _ = ogre.send(arena, &event(argument)?),
            "light-wait" => _ = light.advance(&mut (), seconds()?),
            "light-break" => _ = light.send(&mut (), &Order::Attack),
            "spawn" => self.spawn(argument),
            "crowd" => (1..=2000).for_each(|number| self.spawn(&format!("guard {number}"))),
            "despawn" => drop(
                self.extras
                    .remove(self.extras.iter().position(|it| it.0 == argument)?),
            ),
            _ => return None,
        }
        Some(())
    }

    /// Hands over whatever a step could not, because the server was reading.
    pub fn hand_over(&mut self) {
        for _ in 0..100 {
            self.brain
                .0
                .traced(&mut self.brain.1)
                .update(&mut self.hero, Duration::ZERO);
            self.boss.0.traced(&mut self.boss.1).resume();
            self.light.0.traced(&mut self.light.1).resume();
            self.ogre.0.traced(&mut self.ogre.1).resume();
            std::thread::yield_now();
        }
    }
}

fn event(name: &str) -> Option<Ev> {
    let events = [Ev::Noise, Ev::Seen, Ev::Lost, Ev::Stun, Ev::Next, Ev::Parry];
    events
        .into_iter()
        .find(|event| format!("{event:?}") == name)
}
