//! A stance node: a state that is an enum, whose variants are subgraph ports.
//!
//! The state only decides which variant it is. The graph closes the old variant's port and opens
//! the new one's, so each stance's effects come and go with it.

use std::time::Duration;

use statescript::{Tick, prelude::*};

struct Warrior {
    health: u32,
    armor: u32,
}

#[derive(State)]
enum Stance {
    Aggressive,
    Defensive,
}

impl Behavior<Warrior> for Stance {
    fn on_update(&mut self, warrior: &mut Warrior, _: &mut ThisNode<Self>) {
        match warrior.health {
            ..=40 => *self = Self::Defensive,
            70.. => *self = Self::Aggressive,
            _ => {}
        }
    }
}

graph! {
    graph Duel(warrior: &mut Warrior) {
        state stance = Stance::Aggressive;
        state blows = Tick::secs(1);
        state rest = Tick::secs(1);
        state shield {
            enter { warrior.armor += 5; println!("     raises the shield"); }
            exit { warrior.armor -= 5; println!("     lowers the shield"); }
        }

        start -> stance;
        stance.Aggressive -> blows;
        stance.Defensive -> shield, rest;
        blows.Fired -> do { warrior.health -= 20; };
        rest.Fired -> do { warrior.health += 15; };
    }
}

fn main() {
    let mut warrior = Warrior {
        health: 100,
        armor: 0,
    };
    let mut duel = Duel::new();
    duel.start(&mut warrior);

    for second in 1..=10 {
        duel.update(&mut warrior, Duration::from_secs(1));
        let Warrior { health, armor } = warrior;
        let active: Vec<_> = duel.active().map(DuelState::name).collect();
        println!("{second:>2} s health {health:>3}, armor {armor}, active: {active:?}");
    }

    // Stopping the graph ends the stance, and with it whatever the stance had started.
    duel.stop(&mut warrior);
    assert_eq!(warrior.armor, 0);
}
