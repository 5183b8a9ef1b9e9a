//! The largest and smallest steps, periods and delays.

use super::*;

graph! {
    machine Spin(w: &mut World) {
        state ping { enter { w.note("ping"); } }
        state pong { enter { w.note("pong"); } }
        start -> ping;
        ping -> pong after 0s;
        pong -> ping after 0s;
    }

    graph SpinBesideTimer(w: &mut World) {
        state spin = Spin::new();
        state limit = Timer::secs(1);
        start -> limit;
        limit.subgraph -> spin;
    }

    graph Pulse(w: &mut World) {
        param life: Duration = ms(1000);
        param period: Duration = Duration::ZERO;
        state life = Timer::new(self.life);
        state pulse = Tick::new(self.period);
        start -> life;
        life.subgraph -> pulse;
        pulse.Fired -> do { w.note("pulse"); };
    }

    #[graph(timed)]
    machine Forever(w: &mut World) {
        state wait;
        start -> wait;
    }
}

#[test]
fn the_largest_step_plays_a_finite_sequence_to_its_end() {
    let (mut caster, mut w) = started!(Caster::new());
    assert_eq!(
        caster.advance(&mut w, Duration::MAX),
        Step::Finished(Done::Done)
    );
    assert_eq!((w.trace.len(), w.effects().last()), (10, Some(&"ready")));
}

#[test]
fn the_largest_step_returns_from_an_endless_sequence() {
    let (mut lights, mut w) = started!(Lights::new());
    assert_eq!(lights.advance(&mut w, Duration::MAX), Step::Ran);
}

#[test]
fn time_in_state_saturates() {
    let (mut forever, mut w) = started!(Forever::new());
    for _ in 0..2 {
        forever.advance(&mut w, Duration::MAX);
        forever.update(&mut w, Duration::MAX);
    }
    assert!(forever.time_in_state() > Duration::from_secs(100 * 365 * 86_400));
}

#[test]
fn the_longest_timer_waits_and_the_largest_step_ends_it() {
    let subject = Pulse::new()
        .with_life(Duration::MAX)
        .with_period(Duration::MAX);
    let (mut pulse, mut w) = started!(subject);
    assert_eq!(pulse.advance(&mut w, ms(1000)), Step::Ran);
    assert!(!is_due(pulse.next_wake()));
    assert_eq!(
        pulse.advance(&mut w, Duration::MAX),
        Step::Finished(Done::Done)
    );
}

#[test]
fn a_zero_period_is_not_a_deadline() {
    let (mut pulse, mut w) = started!(Pulse::new());
    assert_eq!(pulse.advance(&mut w, ms(16)), Step::Ran);
    assert_eq!(w.effects(), ["pulse"]);
    assert_eq!(pulse.states().life().unwrap().remaining(), ms(984));
    assert_eq!(
        pulse.advance(&mut w, Duration::MAX),
        Step::Finished(Done::Done)
    );
}

#[test]
fn a_repeat_with_a_zero_period_fires_as_often_as_it_was_told() {
    graph! {
        graph Burst(w: &mut World) {
            state shots = Repeat::millis(0).times(3);
            start -> shots;
            shots.Fired -> do { w.note("shot"); };
        }
    }
    let (mut burst, mut w) = started!(Burst::new());
    for _ in 0..5 {
        burst.advance(&mut w, Duration::MAX);
    }
    assert_eq!((burst.status(), w.trace.len()), (Status::Halted, 3));
}

#[test]
fn a_zero_step_changes_nothing_that_is_not_due() {
    let (mut lights, mut w) = started!(Lights::new());
    assert_eq!(lights.advance(&mut w, Duration::ZERO), Step::Ran);
    assert_eq!(lights.next_wake(), Wake::In(ms(3000)));
}

#[test]
fn a_cycle_of_zero_delays_moves_once_per_update() {
    let (mut spin, mut w) = started!(Spin::new());
    spin.update(&mut w, Duration::MAX);
    assert_eq!(w.effects(), ["ping", "pong"]);
    assert!(is_due(spin.next_wake()));
}

#[test]
fn a_cycle_of_zero_delays_does_bounded_work_in_advance() {
    for dt in [Duration::ZERO, ms(16), Duration::MAX] {
        let (mut spin, mut w) = started!(Spin::new());
        assert_eq!(spin.advance(&mut w, dt), Step::Ran);
        assert!(w.trace.len() > 1, "{dt:?} made no transition");
    }
}

#[test]
fn a_cycle_of_zero_delays_does_not_hold_up_time_for_others() {
    let (mut graph, mut w) = started!(SpinBesideTimer::new());
    assert_eq!(graph.advance(&mut w, ms(999)), Step::Ran);
    assert_eq!(graph.advance(&mut w, ms(1)), Step::Finished(Done::Done));
}
