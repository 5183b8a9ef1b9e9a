//! What a graph takes of the stack and of the heap.

use crate::support::ms;
use statescript::{Done, Timer, prelude::*};

#[derive(State)]
#[state(exits = Done)]
struct Grid([u8; 65536]);

impl Behavior<u32> for Grid {
    fn on_check(&mut self, checks: &mut u32, _: &ThisNode<Self>) -> Option<Done> {
        *checks += u32::from(self.0[9]);
        (*checks % 3 == 0).then_some(Done::Done)
    }
}

graph! {
    graph Search(_: &mut u32) {
        state first = Grid([1; 65536]);
        state second = Grid([1; 65536]);
        state rest = Timer::secs(1);
        start -> first;
        first.Done -> second;
        second.Done -> rest;
    }

    graph Hunt(_: &mut u32) {
        state first = Search::new();
        state second = Search::new();
        start -> first;
        first.Done -> second;
    }

    #[graph(auto_restart)]
    graph Brain(_: &mut u32) {
        state first = Hunt::new();
        #[pool(1)]
        state second = Hunt::new();
        start -> first;
        first.Done -> second;
    }
}

#[test]
fn a_large_state_three_levels_down_runs_on_a_default_thread() {
    let mut brain = Box::new(Brain::new());
    let run = move || {
        let mut checks = 0;
        brain.start(&mut checks);
        for _ in 0..50 {
            brain.update(&mut checks, ms(1000));
        }
        brain.restart(&mut checks);
        brain.stop(&mut checks);
        checks
    };
    let thread = std::thread::Builder::new().stack_size(2 << 20).spawn(run);
    assert!(thread.unwrap().join().unwrap() > 50);
}
