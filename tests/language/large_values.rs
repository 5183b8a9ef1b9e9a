//! A debug build copies a value at each move, which must not overflow the stack.

use crate::support::ms;
use statescript::{Done, prelude::*};

#[derive(State)]
#[state(exits = Done)]
struct Grid([u8; 65536]);

impl Behavior<u32> for Grid {
    fn on_check(&mut self, checks: &mut u32, _: &ThisNode<Self>) -> Option<Done> {
        *checks += u32::from(self.0[9]);
        Some(Done::Done)
    }
}

graph! {
    machine Search(_: &mut u32) {
        state first = Grid([1; 65536]);
        state second = Grid([1; 65536]);
        state rest;
        start -> first;
        first.Done -> second;
        second.Done -> rest;
        rest -> first after 1s;
    }

    machine Hunt(_: &mut u32) {
        state search = Search::new();
        state rest;
        start -> search;
        search -> rest after 9s;
        rest -> search after 1s;
    }

    machine Brain(_: &mut u32) {
        state hunt = Hunt::new();
        state rest;
        start -> hunt;
        hunt -> rest after 20s;
        rest -> hunt after 1s;
    }
}

#[test]
fn a_state_of_64_kib_three_levels_down_runs_on_a_default_thread() {
    assert!(size_of::<Brain>() < 66_000);
    let run = || {
        let (mut brain, mut checks) = (Box::new(Brain::new()), 0);
        brain.start(&mut checks);
        for _ in 0..25 {
            brain.update(&mut checks, ms(1000));
        }
        brain.restart(&mut checks);
        brain.stop(&mut checks);
        checks
    };
    let thread = std::thread::Builder::new().stack_size(2 << 20).spawn(run);
    // Two in every three seconds of the searches, which last 8, 8 and 4 updates.
    assert_eq!(thread.unwrap().join().unwrap(), 15);
}
