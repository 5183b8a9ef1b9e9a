//! Where `advance` cuts a step.

use super::*;

/// Steps that each divide eight seconds.
const STEPS: [u64; 4] = [1, 16, 1000, 8000];

/// Advances the subject by eight seconds in steps of `$step` ms, and gives its world.
macro_rules! eight_seconds {
    ($subject:expr, $step:expr) => {{
        let (mut subject, mut world) = started!($subject);
        for _ in 0..8000 / $step {
            subject.advance(&mut world, ms($step));
        }
        world
    }};
}

#[test]
fn gives_the_same_effects_at_any_frame_rate() {
    for step in STEPS {
        let effects = eight_seconds!(Street::new(), step).effects();
        assert_eq!(
            effects,
            STREET.map(|(_, effect)| effect),
            "in steps of {step} ms"
        );
    }
}

#[test]
fn gives_each_effect_at_its_exact_time_and_loses_no_time() {
    for step in STEPS {
        let world = eight_seconds!(ClockedStreet::new(), step);
        assert_eq!(world.trace, STREET, "in steps of {step} ms");
        assert_eq!(world.now, ms(8000));
    }
}

#[test]
fn cuts_at_deadlines_although_a_guard_is_polled() {
    graph! {
        machine Patrol(w: &mut World) {
            state out { enter { w.note("out"); } }
            state back { enter { w.note("back"); } }
            start -> out;
            _ -> halt if w.alarm;
            out -> back after 1700ms;
            back -> out after 1700ms;
        }
    }
    for step in STEPS {
        let effects = eight_seconds!(Patrol::new(), step).effects();
        assert_eq!(
            effects,
            ["out", "back", "out", "back", "out"],
            "in steps of {step} ms"
        );
    }
}

#[test]
fn a_nested_item_gets_all_the_time_up_to_an_outer_deadline() {
    graph! {
        machine Slide(w: &mut World) {
            state sliding { update(dt) { w.now += dt; } }
            start -> sliding;
        }

        machine Dash(w: &mut World) {
            state slide = Slide::new();
            start -> slide;
            slide -> halt after 200ms;
        }
    }
    let slid_for = STEPS.map(|step| eight_seconds!(Dash::new(), step).now);
    assert_eq!(slid_for, [ms(200); 4]);
}

#[test]
fn cuts_where_a_typed_state_says_that_its_time_is_up() {
    #[derive(State)]
    #[state(exits = Done)]
    struct Fuse(Duration);

    impl Behavior<World> for Fuse {
        fn on_update(&mut self, _: &mut World, node: &mut ThisNode<Self>) {
            self.0 = self.0.saturating_sub(node.dt());
        }

        fn on_check(&mut self, _: &mut World, _: &ThisNode<Self>) -> Option<Done> {
            self.0.is_zero().then_some(Done::Done)
        }

        fn time_left(&self) -> Option<Duration> {
            Some(self.0)
        }
    }

    graph! {
        machine Crackers(w: &mut World) {
            update(dt) { w.now += dt; }
            state fuse = Fuse(ms(3003));
            start -> fuse;
            fuse.Done -> fuse do { w.note("bang"); };
        }
    }
    for step in STEPS {
        let trace = eight_seconds!(Crackers::new(), step).trace;
        assert_eq!(
            trace,
            [(3003, "bang"), (6006, "bang")],
            "in steps of {step} ms"
        );
    }
}

#[test]
fn carries_the_rest_of_the_step_into_the_next_state_unlike_update() {
    let (mut advanced, mut w) = started!(Lights::new());
    advanced.advance(&mut w, ms(3400));
    assert_eq!(advanced.next_wake(), Wake::In(ms(2100)));

    let (mut updated, mut w) = started!(Lights::new());
    updated.update(&mut w, ms(3400));
    assert_eq!(updated.next_wake(), Wake::In(ms(2500)));
}

#[test]
fn reports_the_end_once_and_does_nothing_unless_running() {
    let (mut spell, mut w) = (Spell::new(), World::default());
    assert_eq!(spell.advance(&mut w, ms(9000)), Step::Ignored);
    spell.start(&mut w);
    spell.pause();
    assert_eq!(spell.advance(&mut w, ms(9000)), Step::Ignored);
    spell.resume();
    assert_eq!(spell.advance(&mut w, ms(3550)), Step::Ran);
    assert_eq!(spell.advance(&mut w, ms(9000)), Step::Finished(Done::Done));
    assert_eq!(spell.advance(&mut w, ms(9000)), Step::Ignored);
}

#[test]
fn cuts_the_step_that_starts_it_automatically() {
    graph! {
        #[graph(auto_start)]
        machine Blink(w: &mut World) {
            state lit { enter { w.note("lit"); } }
            start -> lit;
            lit -> lit after 1s;
        }
    }
    let mut w = World::default();
    Blink::new().advance(&mut w, ms(2500));
    assert_eq!(w.effects(), ["lit"; 3]);
}
