//! An ability that winds up, burns its target for three seconds, and recovers.
//!
//! It is played twice. The second time the hero is stunned halfway: the burning belongs to the
//! `channel` state, so it ends with it, and no code has to remember to put it out.

use std::time::Duration;

use statescript::{Tick, Timer, prelude::*};

const FRAME: Duration = Duration::from_millis(50);

/// The context: whatever the graph may read and change. It is lent to each call.
struct Hero {
    clock: Duration,
    target_health: u32,
}

impl Hero {
    fn log(&self, what: &str) {
        println!("{:>6.2} s  {what}", self.clock.as_secs_f32());
    }

    fn burn_target(&mut self, damage: u32) {
        self.target_health = self.target_health.saturating_sub(damage);
        let left = self.target_health;
        self.log(&format!("  the target burns for {damage}, {left} left"));
    }
}

/// The input: what the game tells the graph between updates.
struct Stun;

graph! {
    graph Fireball(hero: &mut Hero) {
        param power: u32 = 10;
        var hits: u32 = 0;
        input Stun;

        state wind_up = Timer::secs(1.0) with { enter { hero.log("the hero winds up"); } };
        state channel = Timer::secs(3.0);
        state recovery = Timer::secs(2.0) with { enter { hero.log("the hero recovers"); } };
        state flames {
            enter { hero.log("the flames light"); }
            exit { hero.log("the flames go out"); }
        }
        state pulse = Tick::millis(500);
        action burn { hero.burn_target(self.power); self.hits += 1; }
        listen stunned = Stun do { hero.log("the hero is stunned"); };

        start -> wind_up;
        wind_up.Done -> channel;
        // Everything behind this port ends with `channel`, however that ends.
        channel.subgraph -> flames, pulse, stunned;
        pulse.Fired -> burn;
        stunned.Heard -> channel.abort;
        channel.Done -> recovery;
    }
}

/// Plays the ability to its end, as a game loop would.
fn play(mut fireball: Fireball, stun_at: Option<Duration>) {
    let mut hero = Hero {
        clock: Duration::ZERO,
        target_health: 100,
    };

    fireball.start(&mut hero);
    while fireball.status() == Status::Running {
        hero.clock += FRAME;
        fireball.update(&mut hero, FRAME);
        if stun_at == Some(hero.clock) {
            fireball.send(&mut hero, &Stun);
        }
    }
    hero.log(&format!("finished, after {} hits", fireball.vars().hits));
}

fn main() {
    println!("A fireball:");
    play(Fireball::new(), None);

    println!("\nA stronger one, cut short:");
    let stronger = Fireball::new().with_power(25);
    play(stronger, Some(Duration::from_millis(2200)));
}
