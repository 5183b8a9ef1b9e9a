//! How long an item says that it may sleep.

use super::*;

/// Runs for `$total`, calling `update` after each `$nap`. Gives the trace and the number of calls.
macro_rules! run {
    ($subject:expr, $total:expr, $nap:expr) => {{
        let (mut subject, mut world) = started!($subject);
        let mut updates = 0;
        while world.now < $total {
            let dt = Duration::min($nap(subject.next_wake()), $total - world.now);
            world.now += dt;
            subject.update(&mut world, dt);
            updates += 1;
            assert!(updates < RUNAWAY, "time does not move on");
        }
        (world.trace, updates)
    }};
}

fn poll(_: Wake) -> Duration {
    ms(1)
}

fn sleep(wake: Wake) -> Duration {
    match wake {
        Wake::In(time) => time,
        Wake::Never => Duration::MAX,
        _ => Duration::ZERO,
    }
}

#[test]
fn sleeping_through_a_machine_gives_the_effects_of_polling() {
    let (polled, _) = run!(Lights::new(), ms(12_400), poll);
    let (slept, updates) = run!(Lights::new(), ms(12_400), sleep);
    assert_eq!(slept, polled);
    assert_eq!((slept.len(), updates), (7, 6));
}

#[test]
fn sleeping_through_a_graph_gives_the_effects_of_polling() {
    let (polled, _) = run!(Spell::new(), ms(3551), poll);
    let (slept, updates) = run!(Spell::new(), ms(3551), sleep);
    assert_eq!(slept, polled);
    assert_eq!((slept.len(), updates), (9, 8));
}

#[test]
fn sleeping_through_nested_items_meets_every_deadline() {
    let (slept, updates) = run!(Street::new(), ms(8000), sleep);
    assert_eq!(slept, STREET);
    assert!(updates <= 20, "{updates} updates");
}

#[test]
fn a_sleeper_woken_by_an_input_catches_up_before_it_sends() {
    graph! {
        machine Request(w: &mut World) {
            input ();
            state idle;
            state waiting;
            start -> idle;
            idle -> waiting on ();
            waiting -> idle after 500ms do { w.note("timed out"); };
        }
    }
    let (mut request, mut w) = started!(Request::new());
    assert_eq!(request.next_wake(), Wake::Never);
    request.update(&mut w, ms(20_000));
    request.send(&mut w, &());
    assert_eq!(request.next_wake(), Wake::In(ms(500)));
    request.update(&mut w, ms(499));
    assert!(w.trace.is_empty());
    request.update(&mut w, ms(1));
    assert_eq!(w.effects(), ["timed out"]);
}

#[test]
fn counts_down_to_the_earliest_deadline() {
    let (mut spell, mut w) = started!(Spell::new());
    for (dt, left) in [(0, 450), (449, 1), (1, 300), (650, 50), (50, 200)] {
        spell.update(&mut w, ms(dt));
        assert_eq!(spell.next_wake(), Wake::In(ms(left)));
    }
}

#[test]
fn follows_a_param_and_a_timer_that_are_changed_from_outside() {
    let (mut lights, mut w) = started!(Lights::new());
    lights.update(&mut w, ms(3000));
    lights.vars_mut().green_time = ms(40);
    assert_eq!(lights.next_wake(), Wake::In(ms(40)));
    lights.update(&mut w, ms(40));
    lights.states_mut().amber().unwrap().extend(ms(300));
    assert_eq!(lights.next_wake(), Wake::In(ms(1000)));
}

#[test]
fn is_never_unless_running() {
    let (mut lights, mut w) = (Lights::new(), World::default());
    assert_eq!(lights.next_wake(), Wake::Never);
    lights.start(&mut w);
    lights.pause();
    assert_eq!(lights.next_wake(), Wake::Never);
    lights.resume();
    assert_eq!(lights.next_wake(), Wake::In(ms(3000)));
    lights.stop(&mut w);
    assert_eq!(lights.next_wake(), Wake::Never);
}

#[test]
fn is_due_while_an_automatic_start_or_restart_is_waiting() {
    graph! {
        #[graph(auto_start, auto_restart)]
        graph Beacon(w: &mut World) {
            state lit = Timer::secs(1);
            start -> lit;
        }
    }
    let (mut beacon, mut w) = (Beacon::new(), World::default());
    assert!(is_due(beacon.next_wake()));
    assert_eq!(beacon.update(&mut w, ms(1000)), Step::Finished(Done::Done));
    assert!(is_due(beacon.next_wake()));
}

#[test]
fn is_due_while_a_nested_graph_holds_an_exit_from_its_start() {
    let (mut caster, mut w) = started!(Caster::new());
    caster.switch_to(&mut w, CasterState::Flash).unwrap();
    assert!(is_due(caster.next_wake()));
}

#[test]
fn is_never_while_only_an_input_can_change_anything() {
    graph! {
        graph Doorbell(w: &mut World) {
            input ();
            listen press = ();
            state chime = Timer::secs(2);
            start -> press;
            press.Heard -> chime;
        }

        machine Porch(w: &mut World) {
            input ();
            state bell = Doorbell::new();
            start -> bell;
            bell.Done -> halt;
            bell -> halt on () if w.alarm;
        }
    }
    let (mut porch, mut w) = started!(Porch::new());
    assert_eq!(porch.next_wake(), Wake::Never);
    porch.send(&mut w, &());
    assert_eq!(porch.next_wake(), Wake::In(ms(2000)));
    porch.update(&mut w, ms(2000));
    assert_eq!(porch.next_wake(), Wake::Never);
}

#[derive(State)]
struct Opaque;

impl Behavior<World> for Opaque {}

#[derive(State)]
struct Dozing;

impl Behavior<World> for Dozing {
    fn next_wake(&self) -> Wake {
        Wake::In(ms(40))
    }
}

graph! {
    graph Watching(w: &mut World) {
        watch alarm = w.alarm;
        start -> alarm;
    }

    graph EveryFrame(w: &mut World) {
        state frame = Tick::millis(0);
        start -> frame;
    }

    machine Kinds(w: &mut World) {
        state quiet { enter {} exit {} }
        #[allow(unreachable)] state guarded;
        #[allow(unreachable)] state updating { update {} }
        #[allow(unreachable)] state checking -> Done { check { None } }
        #[allow(unreachable)] state hooked = Timer::secs(1) with { update {} };
        #[allow(unreachable)] state typed = Opaque;
        #[allow(unreachable)] state watching = Watching::new();
        #[allow(unreachable)] state dozing = Dozing;
        start -> quiet;
        guarded -> quiet if w.alarm;
        checking.Done -> quiet;
        hooked.Done -> quiet;
        watching.Done -> quiet;
    }
}

fn wake_in(state: KindsState) -> Wake {
    let (mut kinds, mut w) = started!(Kinds::new());
    kinds.switch_to(&mut w, state).unwrap();
    kinds.next_wake()
}

#[test]
fn is_every_update_for_whatever_is_polled() {
    use KindsState::{Checking, Guarded, Hooked, Typed, Updating, Watching};
    for state in [Guarded, Updating, Checking, Hooked, Typed, Watching] {
        assert_eq!(wake_in(state), Wake::EveryUpdate, "in {state}");
    }
}

#[test]
fn is_not_kept_awake_by_states_that_are_inactive() {
    assert_eq!(wake_in(KindsState::Quiet), Wake::Never);
}

#[test]
fn a_typed_state_can_say_when_it_wakes() {
    assert_eq!(wake_in(KindsState::Dozing), Wake::In(ms(40)));
}

#[test]
fn is_due_for_a_tick_with_a_zero_period() {
    assert!(is_due(started!(EveryFrame::new()).0.next_wake()));
}

#[test]
fn is_every_update_once_a_guarded_delay_has_passed() {
    graph! {
        machine Snooze(w: &mut World) {
            state wait;
            start -> wait;
            wait -> halt after 1s if w.alarm;
        }
    }
    let (mut snooze, mut w) = started!(Snooze::new());
    snooze.update(&mut w, ms(1000));
    assert_eq!(snooze.next_wake(), Wake::EveryUpdate);
}
