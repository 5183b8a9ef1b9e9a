//! What blocks and regions cost in memory, and what a panic leaves of them.

use crate::support::ms;
use statescript::{Done, prelude::*};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

graph! {
    machine Deep(_: &mut ()) {
        input ();
        state a { state b { state c; state d; start -> c; c -> d on (); } start -> b; }
        state e { state f; start -> f; }
        start -> a;
        d -> e on ();
    }

    machine Wide(_: &mut ()) {
        input ();
        #[parallel]
        state all {
            state x { state x0; state x1; start -> x0; x0 -> x1 on (); }
            state y { state y0; state y1; start -> y0; y0 -> y1 on (); }
        }
        start -> all;
        x1 -> y.resume on ();
    }
}

#[test]
fn a_hierarchy_takes_one_tag_and_a_region_or_a_history_one_more() {
    assert_eq!((size_of::<Deep>(), size_of::<Wide>()), (1, 4));
}

/// Counts hooks, and panics in the one whose turn is `fail_at`.
#[derive(Default)]
struct Fuse {
    calls: Vec<&'static str>,
    fail_at: usize,
}

impl Fuse {
    fn call(&mut self, name: &'static str) -> u8 {
        self.calls.push(name);
        if self.calls.len() == self.fail_at {
            resume_unwind(Box::new(name));
        }
        1
    }
}

graph! {
    machine Fragile(fuse: &mut Fuse) {
        state outer(n: u8) {
            enter { fuse.call("+outer"); }
            exit { fuse.call("-outer"); }
            state plain;
            #[parallel]
            state both {
                enter { fuse.call("+both"); }
                exit { fuse.call("-both"); }
                state left {
                    enter { fuse.call("+left"); }
                    exit { fuse.call("-left"); }
                    state one { enter { fuse.call("+one"); } exit { outer.n += fuse.call("-one"); } }
                    state two;
                    start -> one;
                    one -> two after 1ms do { fuse.call("rule"); };
                }
                state right { enter { fuse.call("+right"); } exit { fuse.call("-right"); } }
            }
            start -> plain;
            plain -> both after 1ms;
            two -> outer(fuse.call("argument")) after 1ms;
        }
        start -> outer(0);
    }
}

#[test]
fn it_can_be_reset_after_a_panic_anywhere_and_no_exit_runs_twice() {
    let play = |machine: &mut Fragile, fuse: &mut Fuse| {
        machine.start(fuse);
        machine.advance(fuse, ms(4));
        machine.stop(fuse);
    };
    let mut clean = Fuse::default();
    play(&mut Fragile::new(), &mut clean);
    assert!(clean.calls.len() > 20);
    for fail_at in 1..=clean.calls.len() {
        let (mut machine, mut fuse) = (
            Fragile::new(),
            Fuse {
                calls: Vec::new(),
                fail_at,
            },
        );
        catch_unwind(AssertUnwindSafe(|| play(&mut machine, &mut fuse))).unwrap_err();
        machine.reset(&mut fuse);
        assert_eq!(machine.active().count(), 0);
        for name in fuse.calls.iter().filter_map(|call| call.strip_prefix('-')) {
            let count = |sign| {
                fuse.calls
                    .iter()
                    .filter(|call| call.strip_prefix(sign) == Some(name))
                    .count()
            };
            assert!(count('-') <= count('+'), "{name} in {:?}", fuse.calls);
        }
        let mut again = Fuse::default();
        play(&mut machine, &mut again);
        assert_eq!(again.calls, clean.calls);
    }
}

/// Large, and in need of dropping, which makes each assignment go through the stack.
#[derive(State)]
#[state(exits = Done)]
struct Grid([u8; 1 << 16], String);

impl Behavior<()> for Grid {
    fn on_check(&mut self, _: &mut (), _: &ThisNode<Self>) -> Option<Done> {
        (self.0[9] == 1 && self.1.is_empty()).then_some(Done::Done)
    }
}

graph! {
    machine Search(_: &mut ()) {
        state scanning { state grid: Grid = Grid([1; 1 << 16], String::new()); start -> grid; }
        state resting;
        start -> scanning;
        grid.Done -> resting;
        resting -> scanning after 1s;
    }

    machine Hunt(_: &mut ()) {
        state on = Search::new();
        state off;
        start -> on;
        on -> off after 9s;
        off -> on after 1s;
    }

    machine Brain(_: &mut ()) {
        state on = Hunt::new();
        state off;
        start -> on;
        on -> off after 20s;
        off -> on after 1s;
    }
}

#[test]
fn a_large_state_three_levels_down_fits_half_of_a_default_stack() {
    let mut brain = Box::new(Brain::new());
    let thread = std::thread::Builder::new()
        .stack_size(1 << 20)
        .spawn(move || {
            brain.start(&mut ());
            let steps = [(); 50].map(|()| brain.update(&mut (), ms(1000)));
            brain.stop(&mut ());
            steps
        });
    assert_eq!(thread.unwrap().join().unwrap(), [Step::Ran; 50]);
}
