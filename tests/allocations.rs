//! Nothing is allocated from `new` to `stop`. The counting allocator needs a binary of its own.

use allocation_counter::measure;
use core::hint::black_box;
use core::time::Duration;
use statescript::{FixedStep, Repeat, Tick, Timer, prelude::*};

const JUMP: Tag = Tag::new("action.jump");

#[derive(Default)]
struct Hero {
    damage: u32,
    changes: u32,
}

enum Order<'a> {
    Cast(&'a str),
    Cancel,
}

#[derive(ExitEvents, Clone)]
enum SpellExit {
    Dealt(u32),
}

#[derive(State, Clone)]
enum Stance {
    Calm,
    Angry,
}

impl Behavior<Hero> for Stance {
    fn on_update(&mut self, hero: &mut Hero, _: &mut ThisNode<Self>) {
        if hero.damage > 2 {
            *self = Self::Angry;
        }
    }
}

graph! {
    #[derive(Clone)]
    graph Spell(hero: &mut Hero) -> SpellExit {
        input Order<'_>;
        param power: u32 = 1;
        state channel = Timer::secs(1);
        state stance = Stance::Calm;
        state pulse = Tick::millis(100);
        state burst = Repeat::millis(50).times(4);
        watch fresh = hero.damage < 1000;
        listen cancel = Order::Cancel;
        action burn { hero.damage += self.power; }
        start -> channel;
        channel.subgraph -> fresh, cancel;
        fresh.true -> stance;
        stance.Calm -> pulse;
        stance.Angry -> burst;
        pulse.Fired -> burn;
        burst.Fired -> burn;
        cancel.Heard -> channel.abort;
        complete SpellExit::Dealt(hero.damage);
    }

    #[derive(Clone)]
    #[graph(timed)]
    machine Brain(hero: &mut Hero) {
        input Order<'_>;
        state idle;
        #[keep]
        #[bans(JUMP)]
        state cast = Spell::new().with_power(2);
        state gloat(damage: u32);
        start -> idle;
        idle -> cast on Order::Cast(name) if *name == "fire";
        cast.Dealt(damage) -> gloat(damage);
        gloat -> idle after (Duration::from_millis(gloat.damage.into()));
        jump Rest -> idle;
        on_change(from, to) { hero.changes += 1; }
    }
}

fn play(hero: &mut Hero) {
    let (mut brain, mut frames) = (Brain::new(), FixedStep::new(Duration::from_millis(100)));
    brain.start(hero);
    brain.send(hero, &Order::Cast("fire"));
    assert!(brain.is_banned(JUMP) && brain.has_tag("pulse") && brain.banned().eq([JUMP]));
    for dt in frames.advance(Duration::from_millis(500)) {
        brain.update(hero, dt);
        black_box((brain.next_wake(), brain.leaf_tag(), brain.leaf_time()));
    }
    black_box(brain.clone()).advance(hero, Duration::from_secs(5));
    brain.pause();
    brain.resume();
    brain.jump_to(hero, "Rest".parse().unwrap());
    brain.switch_by_tag(hero, "cast").unwrap();
    brain.send(hero, &Order::Cancel);
    brain.restart(hero);
    brain.stop(hero);
}

#[test]
fn a_whole_run_allocates_nothing() {
    let mut hero = Hero::default();
    assert_eq!(measure(|| play(&mut hero)).count_total, 0);
    assert_eq!((hero.damage, hero.changes), (12, 10));
}

graph! {
    graph Barrage(hero: &mut Hero) {
        input ();
        var is_loaded: bool = true;
        pull core::mem::take(&mut self.is_loaded).then_some(());
        listen trigger = ();
        state each = Repeat::millis(100).times(5);
        #[pool(3)]
        state missiles = Timer::millis(450);
        until hurt = hero.damage > 0;
        choice bonus: Option<u32> = hero.damage.checked_sub(1);
        join over;
        start -> trigger, hurt;
        trigger.Heard -> each, trigger.abort;
        each.Fired -> missiles;
        missiles.Done -> do { hero.damage += 1; };
        missiles.on_deactivate -> over;
        hurt.Done -> over;
        over -> bonus;
        bonus.Some(bonus) -> do { hero.changes = bonus; };
        bonus.None -> halt;
    }
}

#[test]
fn pools_joins_and_pulling_allocate_nothing() {
    let mut hero = Hero::default();
    let play = || {
        let mut barrage = Barrage::new();
        barrage.start(&mut hero);
        barrage.advance(&mut hero, Duration::from_secs(5));
    };
    assert_eq!(measure(play).count_total, 0);
    assert_eq!((hero.damage, hero.changes), (3, 2));
}

#[test]
fn the_counter_sees_an_allocation() {
    assert_eq!(measure(|| drop(black_box(Box::new(1)))).count_total, 1);
}

graph! {
    #[graph(settle)]
    machine Duel(hero: &mut Hero) {
        input u32;
        var raised: heapless::Deque<u32, 2> = heapless::Deque::new();
        pull self.raised.pop_front();
        #[parallel]
        state fighting {
            state arms {
                state ready;
                state swing { exit { self.raised.push_back(0).unwrap(); } }
                start -> ready;
                ready -> swing on force @ 1.. do { hero.damage += force; };
                swing -> ready after 300ms;
                defer swing on 1.. for 1s;
            }
            state tally;
            tally on 0 do { hero.changes += 1; };
        }
        state resting;
        start -> fighting;
        fighting -> resting after 1s while hero.damage > 0;
        resting -> fighting.resume_deep after 10s;
    }
}

#[test]
fn blocks_regions_and_held_inputs_allocate_nothing() {
    let mut hero = Hero::default();
    let play = || {
        let mut duel = Duel::new();
        duel.start(&mut hero);
        duel.send(&mut hero, &3);
        duel.send(&mut hero, &4);
        duel.advance(&mut hero, Duration::from_secs(12));
        black_box((duel.leaf(), duel.active().count(), duel.has_tag("ready")));
    };
    assert_eq!(measure(play).count_total, 0);
    assert_eq!((hero.damage, hero.changes), (7, 2));
}
