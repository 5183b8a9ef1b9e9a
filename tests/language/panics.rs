//! After a hook panics, an item can still be reset or dropped.

use crate::support::ms;
use statescript::{Tick, Timer, prelude::*};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

/// Records each piece of user code that runs, and panics in the one whose turn is `fail_at`.
#[derive(Default)]
struct Fuse {
    calls: Vec<&'static str>,
    fail_at: Option<usize>,
}

impl Fuse {
    fn call(&mut self, name: &'static str) -> u64 {
        self.calls.push(name);
        if self.fail_at == Some(self.calls.len()) {
            // Unlike `panic!`, this prints nothing.
            resume_unwind(Box::new(name));
        }
        10
    }
}

#[derive(State)]
struct Fragile(&'static str, &'static str);

impl Behavior<Fuse> for Fragile {
    fn on_enter(&mut self, fuse: &mut Fuse, _: &mut ThisNode<Self>) {
        fuse.call(self.0);
    }

    fn on_update(&mut self, fuse: &mut Fuse, _: &mut ThisNode<Self>) {
        fuse.call("update");
    }

    fn on_exit(&mut self, fuse: &mut Fuse, _: Reason) {
        fuse.call(self.1);
    }
}

graph! {
    graph Spell(fuse: &mut Fuse) {
        input ();
        state life = Timer::millis(3 * fuse.call("build"));
        state pulse = Tick::millis(10);
        state aura = Fragile("+aura", "-aura");
        state spark = Fragile("+spark", "-spark");
        state after = Timer::millis(10);
        listen cancel = () do { fuse.call("heard"); };
        action burn { fuse.call("burn"); }
        start -> life;
        life.subgraph -> aura, pulse, cancel;
        aura.subgraph -> spark;
        pulse.Fired -> burn, spark.restart;
        cancel.Heard -> life.abort do { fuse.call("cancel"); };
        life.on_deactivate -> do { fuse.call("ending"); };
        life.on_abort -> after;
        after.Done -> halt do { fuse.call("halting"); };
    }

    machine Mage(fuse: &mut Fuse) {
        input ();
        state idle = Fragile("+idle", "-idle");
        #[keep]
        state cast = Spell::new() with { exit { fuse.call("cast over"); } };
        state rest(time: u64) { enter { fuse.call("+rest"); } exit { fuse.call("-rest"); } }
        start -> idle;
        idle -> cast after 10ms do { fuse.call("rule"); };
        cast.Done -> rest(fuse.call("argument"));
        rest -> idle after (ms(rest.time));
        on_change(from, to) { fuse.call("change"); }
    }
}

/// Panics at each call in turn, resets, and expects the next run to be like the first.
macro_rules! survives_every_panic {
    ($item:ident) => {{
        let play = |item: &mut $item, fuse: &mut Fuse| {
            item.start(fuse);
            item.advance(fuse, ms(25));
            item.send(fuse, &());
            item.advance(fuse, ms(45));
            item.stop(fuse);
        };
        let mut clean = Fuse::default();
        play(&mut $item::new(), &mut clean);
        assert!(clean.calls.len() > 10);

        for turn in 1..=clean.calls.len() {
            let (mut item, mut fuse) = ($item::new(), Fuse::default());
            fuse.fail_at = Some(turn);
            catch_unwind(AssertUnwindSafe(|| play(&mut item, &mut fuse))).unwrap_err();
            item.reset(&mut fuse);
            assert_eq!((item.status(), item.active().count()), (Status::Ready, 0));
            assert_no_second_exit(&fuse.calls);

            let mut again = Fuse::default();
            play(&mut item, &mut again);
            assert_eq!(again.calls, clean.calls, "after a panic in call {turn}");
        }
    }};
}

fn assert_no_second_exit(calls: &[&str]) {
    for name in calls.iter().filter_map(|call| call.strip_prefix('-')) {
        let count = |sign| {
            let of_this_state = |call: &&&str| call.strip_prefix(sign) == Some(name);
            calls.iter().filter(of_this_state).count()
        };
        assert!(count('-') <= count('+'), "{name} in {calls:?}");
    }
}

#[test]
fn a_graph_can_be_reset_after_a_panic_anywhere() {
    survives_every_panic!(Spell);
}

#[test]
fn a_machine_can_be_reset_after_a_panic_at_any_level() {
    survives_every_panic!(Mage);
}
