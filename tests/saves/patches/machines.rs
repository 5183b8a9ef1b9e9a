//! Patches to a machine's states and rules.

use statescript::Wake;

use crate::support::{World, items, json, ms, played, refusal, reload, through_json};

items! {
    machine Sentry(w) {
        state alert;
        state idle;
        start -> alert;
        alert -> idle after 2s;
    }

    machine Longer(w) {
        state asleep;
        state idle;
        state alert;
        start -> alert;
        alert -> idle after 5s;
        idle -> asleep after 1s;
    }

    #[graph(timed)]
    machine Clocked(w) {
        state idle;
        state alert;
        start -> alert;
        alert -> idle if w.angry;
    }
}

#[test]
fn a_changed_delay_counts_from_the_time_already_spent() {
    let longer: Longer = reload(&played!(Sentry::new(), 1500));
    assert_eq!(longer.next_wake(), Wake::In(ms(3500)));

    let mut overdue: Sentry = reload(&played!(Longer::new(), 4000));
    overdue.update(&mut World::default(), ms(0));
    assert_eq!(overdue.state(), Some(SentryState::Idle));

    let clocked: Clocked = reload(&played!(Sentry::new(), 1500));
    assert_eq!(clocked.time_in_state(), ms(1500));
}

#[test]
fn a_new_delay_counts_from_the_load() {
    let longer: Longer = reload(&played!(Sentry::new(), 9000));
    assert_eq!(longer.next_wake(), Wake::In(ms(1000)));
}

#[test]
fn an_active_state_that_is_gone_is_named() {
    assert_eq!(
        refusal::<Sentry>(json(&played!(Longer::new(), 9000))),
        "the save has `asleep` active, but `Sentry` has no such state"
    );
}

/// Declares a machine that has left the kept `duty` after some seconds.
macro_rules! shifts {
    ($($name:ident($(#[$keep:meta])? $duty:ident, $seconds:tt);)*) => {
        items! { $(machine $name(w) {
            $(#[$keep])? state duty = $duty::new();
            state off;
            start -> duty;
            duty -> off after $seconds;
            off -> duty if w.angry;
        })* }
    };
}

shifts! {
    Shift(#[keep] Sentry, 3s);
    LongShift(#[keep] Longer, 9s);
    Forgetful(Sentry, 3s);
}

#[test]
fn history_follows_its_state_and_goes_when_that_goes() {
    let mut w = World {
        angry: true,
        ..World::default()
    };
    let mut moved: LongShift = reload(&played!(Shift::new(), 3000));
    moved.update(&mut w, ms(1));
    assert_eq!(
        moved.states().duty().unwrap().state(),
        Some(LongerState::Idle)
    );

    let mut gone: Shift = reload(&played!(LongShift::new(), 9000));
    gone.update(&mut w, ms(1));
    assert_eq!(
        gone.states().duty().unwrap().state(),
        Some(SentryState::Alert)
    );

    let unkept: Forgetful = through_json(&played!(Shift::new(), 3000));
    assert_eq!(unkept, played!(Forgetful::new(), 3000));
}
