//! A game in which the name `statescript` means nothing.

#![cfg(test)]

use consumer_facade::script::prelude::*;
use consumer_facade::{Wait, adder, script};
use core::time::Duration;

#[derive(ExitEvents)]
#[state(crate = script)]
enum Ended {
    Well,
}

#[derive(Ports)]
#[state(crate = consumer_facade::script)]
enum Noise {
    Beep,
}

#[derive(State)]
#[state(crate = ::consumer_facade::script, exits = Ended, events = Noise)]
struct Beeper;

impl Behavior<u32> for Beeper {
    fn on_check(&mut self, _: &mut u32, _: &ThisNode<Self>) -> Option<Ended> {
        Some(Ended::Well)
    }

    fn on_enter(&mut self, _: &mut u32, node: &mut ThisNode<Self>) {
        node.emit(Noise::Beep);
    }
}

adder!(AddTwo, 2);

graph! {
    #[graph(crate = script)]
    machine Game(total: &mut u32) {
        state wait = Wait::new();
        #[cfg(test)]
        state beeper = Beeper;
        state add = AddTwo::new();
        start -> wait;
        wait.Done -> beeper;
        beeper.Well -> add;
        add.Done -> halt;
    }
}

#[test]
fn items_from_both_crates_run_together() {
    let (mut game, mut total) = (Game::new(), 0);
    game.start(&mut total);
    for _ in 0..3 {
        game.update(&mut total, Duration::from_secs(1));
    }
    assert_eq!((game.status(), total), (Status::Halted, 2));
}
