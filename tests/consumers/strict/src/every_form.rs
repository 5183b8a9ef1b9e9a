//! Each form of the language, public and documented.

use core::time::Duration;
use statescript::prelude::*;
use statescript::{Repeat, Tick, Timer};

/// No jumping.
pub const JUMP: Tag = Tag::new("action.jump");

/// The context.
#[derive(Debug, Default)]
pub struct Hero {
    /// What spells cost.
    pub mana: u32,
    /// The damage done so far.
    pub dealt: u32,
    /// The time spent resting.
    pub rested: Duration,
}

/// The input.
#[derive(Debug)]
pub enum Order<'a> {
    /// Casts the spell.
    Cast,
    /// Says something.
    Say(&'a str),
}

/// How a spell ends.
#[derive(ExitEvents, Clone, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// With the damage done.
    Done(u32),
    /// For lack of mana.
    Fizzled {
        /// The mana that was missing.
        missing: u32,
    },
}

/// What a stance reports.
#[derive(Ports, Clone, Copy, Debug)]
pub enum Noise {
    /// It was taken.
    Grunt,
}

/// An enum state.
#[derive(State, Clone, Debug, PartialEq, Eq, Hash)]
#[state(events = Noise, input = Order<'_>, timed, bans(JUMP))]
pub enum Stance {
    /// Does no damage.
    Calm,
    /// Does damage.
    Fierce,
}

impl Behavior<Hero> for Stance {
    fn on_enter(&mut self, _: &mut Hero, node: &mut ThisNode<Self>) {
        node.emit(Noise::Grunt);
    }
}

graph! {
    /// Burns for a second.
    #[derive(Clone, Debug, PartialEq, Eq, Hash)]
    pub graph Spell(hero: &mut Hero) -> Outcome {
        /// The mana that it takes.
        param cost: u32 = 10;
        var hits: u32 = 0;
        input Order<'_>;

        condition affordable = hero.mana >= self.cost;
        action pay(amount: u32) { hero.mana -= amount; }
        state burn(time: Duration = Duration::from_secs(1)) = Timer::new(time) with {
            exit(reason) { hero.dealt += u32::from(reason == Reason::Finished); }
        };
        state stance = Stance::Fierce;
        state pulse = Tick::millis(250);
        state sparks = Repeat::millis(100).times(2);
        watch drained = hero.mana == 0;
        #[peek]
        listen hush = Order::Say(word) if word.is_empty() do { self.hits = 0; };

        start -> affordable;
        affordable.false -> halt(Outcome::Fizzled { missing: self.cost - hero.mana });
        affordable.true -> pay(self.cost), burn;
        burn.subgraph -> stance, drained, hush;
        stance.Fierce -> pulse;
        stance.Grunt -> sparks.restart;
        pulse.Fired -> do { hero.dealt += 1; self.hits += 1; };
        sparks[4] -> do { if let Some(timer) = burn { timer.extend(Duration::ZERO); } };
        drained.true -> burn.abort;
        hush.Heard -> burn[1];
        burn.on_deactivate(Reason::Aborted | Reason::Disabled) -> do { hero.mana += 1; };
        complete Outcome::Done(hero.dealt);
    }

    /// Casts when told to.
    #[derive(Clone, Debug)]
    #[graph(timed, auto_start)]
    pub machine Brain(hero: &mut Hero) {
        var changes: u32 = 0;
        var age: Duration = Duration::ZERO;
        input Order<'_>;
        update(dt) { self.age += dt; }

        #[tag("calm.idle")]
        state idle { update(dt) { hero.rested += dt; } }
        #[keep]
        #[bans(JUMP)]
        state cast = Spell::new();
        state sulk(missing: u32) -> Outcome {
            check { (hero.mana >= sulk.missing).then_some(Outcome::Done(0)) }
        }
        #[cfg(any())]
        state absent;
        choice mood(missing: u32);

        start -> idle if hero.mana > 0;
        start -> halt;
        idle | sulk -> cast on Order::Cast;
        _ except cast on Order::Say(_) do { hero.dealt = 0; };
        cast -> idle after 10s;
        sulk -> halt after (self.age) if hero.mana == 0;
        cast.Done(dealt) -> idle do { hero.dealt = dealt; };
        cast.Fizzled { missing } -> mood(missing);
        sulk._ -> idle;
        mood -> sulk(missing) if missing > 5;
        mood -> idle;
        jump Respawn -> idle;
        on_change(from, to) { self.changes += u32::from(from != to); }
    }
}

/// A generic context.
pub trait Lamp {
    /// Switches it on or off.
    fn set(&mut self, lit: bool);
}

graph! {
    /// Blinks any lamp.
    #[graph(check_first, update_on_transition, auto_restart, const_new)]
    pub machine Blink<L>(lamp: &mut L) where L: Lamp + ?Sized {
        state lit { enter { lamp.set(true); } exit { lamp.set(false); } }
        state dark = Timer::millis(500);
        start -> lit;
        lit -> dark after 500ms;
        dark.Done -> halt;
    }

    /// Runs any state, and then a generic one.
    pub graph Show<L: Lamp, S: Behavior<L> + Default>(lamp: &mut L) {
        state opening = S::default();
        state blink: Blink<L> = Blink::new();
        start -> opening;
        opening._ -> blink;
    }
}

#[test]
fn a_spell_is_cast_to_its_end() {
    let mut hero = Hero {
        mana: 15,
        ..Hero::default()
    };
    let mut brain = Brain::new();
    brain.send(&mut hero, &Order::Cast);
    assert!(brain.is_banned(JUMP));
    brain.update(&mut hero, Duration::from_secs(1));
    assert_eq!(brain.state(), Some(BrainState::Idle));
    assert_eq!((hero.mana, hero.dealt), (5, 5));
}
