//! What a graph takes of the stack, and its own size.

use crate::support::ms;
use statescript::{Done, Repeat, Tick, Timer, prelude::*};

#[derive(State)]
#[state(exits = Done)]
struct Grid([u8; 65536]);

impl Behavior<u32> for Grid {
    fn on_check(&mut self, checks: &mut u32, _: &ThisNode<Self>) -> Option<Done> {
        *checks += u32::from(self.0[9]);
        checks.is_multiple_of(3).then_some(Done::Done)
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

graph! {
    #[derive(Clone, Debug, PartialEq)]
    #[graph(serde)]
    graph Phases(hits: &mut u32) {
        state aim = Timer::millis(300);
        state burst = Repeat::millis(100).times(3);
        state rest = Timer::millis(200);
        state drip = Tick::millis(50);
        start -> aim;
        aim.Done -> burst;
        burst.Fired -> do { *hits += 100; };
        burst.Done -> rest;
        rest.Done -> drip;
        drip.Fired -> do { *hits += 1; };
    }
}

#[test]
fn built_in_states_of_different_types_share_their_room() {
    if option_env!("STATESCRIPT_ALL_LARGE").is_none() {
        assert_eq!(size_of::<Phases>(), size_of::<Repeat>() + 12);
    }
    let (mut phases, mut hits) = (Phases::new(), 0);
    phases.start(&mut hits);
    phases.update(&mut hits, ms(100));
    assert_eq!(phases.states().aim().unwrap().remaining(), ms(200));
    assert_eq!(phases.states().burst(), None);
    phases.states_mut().aim().unwrap().extend(ms(100));
    for _ in 0..40 {
        phases.advance(&mut hits, ms(30));
        let save = serde_json::to_string(&phases).unwrap();
        assert_eq!(serde_json::from_str::<Phases>(&save).unwrap(), phases);
    }
    assert_eq!(hits, 300 + 400 / 50);
}

#[test]
fn a_save_cannot_put_two_of_them_in_it() {
    let (mut phases, mut hits) = (Phases::new(), 0);
    phases.start(&mut hits);
    let mut save = serde_json::to_value(&phases).unwrap();
    phases.advance(&mut hits, ms(300));
    save["states"]["burst"] = serde_json::to_value(&phases).unwrap()["states"]["burst"].take();
    let error = serde_json::from_value::<Phases>(save).unwrap_err();
    assert_eq!(
        error.to_string(),
        "`aim` and `burst` cannot be active together"
    );
}
