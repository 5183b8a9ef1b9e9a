//! A hero whose abilities come from an inventory, as boxes that it runs without knowing them.
//!
//! The barrage and the buff use pools, so each missile and each stack has a life of its own.

use std::time::Duration;

use statescript::{Done, NodePath, Repeat, Script, Tick, Timer, Tracer, prelude::*};

const FRAME: Duration = Duration::from_millis(100);
const MOVE: Tag = Tag::new("move");

type Ability = Box<dyn Script<World, Cast, Exit = Done>>;

/// The order to use this slot of the inventory.
struct Cast(usize);

struct Slot {
    make: fn() -> Ability,
    charges: u8,
    capacity: u8,
}

impl Slot {
    fn full(capacity: u8, make: fn() -> Ability) -> Self {
        Self {
            make,
            charges: capacity,
            capacity,
        }
    }

    fn spend(&mut self) -> Option<Ability> {
        self.charges = self.charges.checked_sub(1)?;
        Some((self.make)())
    }

    fn recharge(&mut self) {
        self.charges = self.capacity.min(self.charges + 1);
    }
}

struct World {
    inventory: Vec<Slot>,
    enemies: Vec<&'static str>,
    haste: u32,
    clock: Duration,
    timeline: Vec<String>,
}

impl World {
    fn log(&mut self, what: &str) {
        let seconds = self.clock.as_secs_f32();
        self.timeline.push(format!("{seconds:.1} {what}"));
    }

    fn set_haste(&mut self, haste: u32) {
        self.haste = haste;
        self.log(&format!("haste is {haste}"));
    }
}

graph! {
    machine Missile(world: &mut World) {
        param target: &'static str;
        state flying;

        start -> flying;
        flying -> halt after 500ms do { world.log(&format!("{} is hit", self.target)); };
    }

    /// Launches a missile at each enemy. The hero stands still until the last has left.
    graph Barrage(world: &mut World) {
        var targets: Vec<&'static str> = Vec::new();

        #[bans(MOVE)]
        state volley = Repeat::millis(100).times(world.enemies.len() as u32)
            with { enter { self.targets = world.enemies.clone(); } };
        choice aim: Option<&'static str> = self.targets.pop();
        #[pool(8)]
        state missiles(target: &'static str) = Missile::new(target);

        start -> volley;
        volley.Fired -> aim;
        aim.Some(target) -> missiles(target);
        aim.None -> ;
    }

    /// Grants two stacks of haste, each of which wears off a second after it came.
    graph Frenzy(world: &mut World) {
        state chant = Repeat::millis(200).times(2);
        #[pool(2)]
        state stacks = Timer::secs(1.0) with {
            enter { world.set_haste(world.haste + 1); }
            exit { world.set_haste(world.haste - 1); }
        };

        start -> chant;
        chant.Fired -> stacks;
    }

    graph Hero(world: &mut World) {
        var slot: usize = 0;
        input Cast;

        listen order = Cast(slot) do { self.slot = *slot; };
        choice draw: Option<Ability> = world.inventory.get_mut(self.slot)?.spend();
        #[pool(4)]
        state casting(ability: Ability): Ability = ability;
        state rest = Tick::secs(3.0);

        start -> order, rest;
        order.Heard -> draw;
        draw.Some(ability) -> casting(ability);
        draw.None -> do { world.log("no charge is left"); };
        rest.Fired -> do { world.inventory.iter_mut().for_each(Slot::recharge); };
    }
}

/// Notes each state that begins, by its item. Paths inside a box begin at the boxed item.
#[derive(Default)]
struct Trail(Vec<String>);

impl Tracer for Trail {
    fn on_enter(&mut self, state: NodePath) {
        self.0.push(format!("{}.{state}", state.root().name()));
    }
}

/// Plays four seconds, with a few orders on the way.
fn play(trail: &mut Trail) -> Vec<String> {
    let mut world = World {
        inventory: vec![
            Slot::full(1, || Box::new(Barrage::new())),
            Slot::full(2, || Box::new(Frenzy::new())),
        ],
        enemies: vec!["the wolf", "the ogre", "the bat"],
        haste: 0,
        clock: Duration::ZERO,
        timeline: Vec::new(),
    };
    let (mut hero, mut is_rooted) = (Hero::new(), false);
    hero.start(&mut world);

    for frame in 0..40 {
        let order = match frame {
            0 | 10 | 30 => Some(Cast(0)),
            4 => Some(Cast(1)),
            _ => None,
        };
        if let Some(order) = order {
            hero.traced(trail).send(&mut world, &order);
        }
        if hero.is_banned(MOVE) != is_rooted {
            is_rooted = !is_rooted;
            world.log(if is_rooted {
                "the hero cannot move"
            } else {
                "the hero can move"
            });
        }
        world.clock += FRAME;
        hero.traced(trail).advance(&mut world, FRAME);
    }
    world.timeline
}

fn main() {
    let mut trail = Trail::default();
    println!("{}", play(&mut trail).join("\n"));
    println!("\nThe states that began:\n{}", trail.0.join("\n"));
}

#[test]
fn the_timeline_and_the_trace() {
    let mut trail = Trail::default();
    assert_eq!(
        play(&mut trail),
        [
            "0.0 the hero cannot move",
            "0.3 the hero can move",
            "0.6 the bat is hit",
            "0.6 haste is 1",
            "0.7 the ogre is hit",
            "0.8 the wolf is hit",
            "0.8 haste is 2",
            "1.0 no charge is left",
            "1.6 haste is 1",
            "1.8 haste is 0",
            "3.0 the hero cannot move",
            "3.3 the hero can move",
            "3.6 the bat is hit",
            "3.7 the ogre is hit",
            "3.8 the wolf is hit",
        ]
    );
    assert_eq!(trail.0[..2], ["Hero.casting", "Barrage.volley"]);
    let count = |path| trail.0.iter().filter(|state| *state == path).count();
    assert_eq!(
        (count("Barrage.missiles.flying"), count("Frenzy.chant")),
        (6, 1)
    );
}
