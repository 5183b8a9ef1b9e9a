//! `until`, a state that waits for an expression.

use crate::support::ms;
use core::cell::Cell;
use statescript::{Timer, Wake, prelude::*};

#[derive(Default)]
struct Hero {
    on_ground: bool,
    readings: Cell<u32>,
    slams: u32,
}

impl Hero {
    fn has_landed(&self) -> bool {
        self.readings.set(self.readings.get() + 1);
        self.on_ground
    }
}

graph! {
    graph Slam(hero: &mut Hero) {
        state leap = Timer::secs(2);
        until landed = hero.has_landed();
        start -> leap;
        leap.subgraph -> landed;
        landed.Done -> leap.abort do { hero.slams += 1; };
    }
}

#[test]
fn it_is_read_at_activation_and_in_each_update() {
    let (mut slam, mut hero) = (Slam::new(), Hero::default());
    slam.start(&mut hero);
    slam.update(&mut hero, ms(10));
    assert_eq!((hero.readings.get(), hero.slams), (2, 0));
    assert_eq!(slam.next_wake(), Wake::EveryUpdate);

    hero.on_ground = true;
    assert!(slam.update(&mut hero, ms(10)).finished().is_some());
    assert_eq!((hero.readings.get(), hero.slams), (3, 1));
}

#[test]
fn one_that_holds_already_takes_no_time() {
    let mut hero = Hero {
        on_ground: true,
        ..Hero::default()
    };
    assert!(Slam::new().start(&mut hero).finished().is_some());
    assert_eq!(hero.slams, 1);
}

#[test]
fn it_ends_with_its_owner() {
    let (mut slam, mut hero) = (Slam::new(), Hero::default());
    slam.start(&mut hero);
    assert!(slam.advance(&mut hero, ms(3000)).finished().is_some());
    assert_eq!(hero.slams, 0);
}
