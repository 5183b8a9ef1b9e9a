//! A state whose `time_left` stays zero does not hold up `advance`.

use crate::support::ms;
use core::time::Duration;
use statescript::{Done, prelude::*};

#[derive(Default)]
struct Counts {
    updates: u32,
    flashes: u32,
}

/// Runs out, and then finishes only if it may.
#[derive(State)]
#[state(exits = Done)]
struct Fuse {
    left: Duration,
    may_finish: bool,
}

impl Fuse {
    fn new(millis: u64, may_finish: bool) -> Self {
        Self {
            left: ms(millis),
            may_finish,
        }
    }
}

impl Behavior<Counts> for Fuse {
    fn on_update(&mut self, _: &mut Counts, node: &mut ThisNode<Self>) {
        self.left = self.left.saturating_sub(node.dt());
    }

    fn on_check(&mut self, _: &mut Counts, _: &ThisNode<Self>) -> Option<Done> {
        (self.left.is_zero() && self.may_finish).then_some(Done::Done)
    }

    fn time_left(&self) -> Option<Duration> {
        Some(self.left)
    }
}

graph! {
    /// Flashes every 50 ms, by way of two states that take no time.
    machine Blink(counts: &mut Counts) {
        state dark;
        state first = Fuse::new(0, true);
        state second = Fuse::new(0, true);
        start -> dark;
        dark -> first after 50ms;
        first.Done -> second;
        second.Done -> dark do { counts.flashes += 1; };
    }

    graph Scene(counts: &mut Counts) {
        update { counts.updates += 1; }
        state stuck = Fuse::new(10, false);
        state blink = Blink::new();
        start -> stuck, blink;
    }
}

#[test]
fn it_costs_one_empty_slice_a_frame() {
    let (mut scene, mut counts) = (Scene::new(), Counts::default());
    scene.start(&mut counts);
    scene.advance(&mut counts, ms(16));
    counts.updates = 0;
    scene.advance(&mut counts, ms(16));
    assert_eq!(counts.updates, 2);
}

#[test]
fn its_siblings_keep_their_slices() {
    let (mut scene, mut counts) = (Scene::new(), Counts::default());
    scene.start(&mut counts);
    scene.advance(&mut counts, ms(50 * 1300));
    assert_eq!(counts.flashes, 1300, "each takes 3 of the 4,096 slices");
}
