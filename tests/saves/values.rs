//! The library's own types, as users store them.

use serde_json::json;
use statescript::{Done, FixedStep, Never, Repeat, Tick, Timer, prelude::*};

use crate::game::{BrainState, SpellState};
use crate::support::{copy, json, ms, refusal, reload};

graph! {
    #[derive(Debug, PartialEq)]
    #[graph(serde)]
    pub machine Pocket(world: &mut ()) {
        var timer: Timer = Timer::millis(5);
        var tick: Tick = Tick::millis(0).max_catch_up(2);
        var repeat: Repeat = Repeat::millis(7).times(3);
        var exits: (Done, Option<Never>) = (Done::Done, None);
        var why: (Status, Reason) = (Status::Paused, Reason::Aborted);
        state only;
        start -> only;
    }
}

#[test]
fn vars_may_hold_the_librarys_types() {
    assert_eq!(
        json(&copy(&Pocket::new()))["vars"],
        json!({
            "timer": { "duration_ns": 5_000_000, "elapsed_ns": 0 },
            "tick": { "period_ns": 0, "elapsed_ns": 0, "max_catch_up": 2 },
            "repeat": {
                "tick": { "period_ns": 7_000_000, "elapsed_ns": 0, "max_catch_up": null },
                "firings_left": 3,
            },
            "exits": ["Done", null],
            "why": ["Paused", "Aborted"],
        })
    );
}

#[test]
fn a_fixed_step_keeps_its_remainder() {
    let mut physics = FixedStep::new(ms(20));
    assert_eq!(physics.advance(ms(50)).count(), 2);
    assert_eq!(copy(&physics).advance(ms(10)).count(), 1);
}

#[test]
fn states_and_tags_are_their_names() {
    assert_eq!(reload::<String>(&SpellState::WindUp), "wind_up");
    assert_eq!(reload::<BrainState>(&"stunned"), BrainState::Stunned);
    assert_eq!(reload::<String>(&Tag::new("action.jump")), "action.jump");
    assert_eq!(
        refusal::<BrainState>(json!("asleep")),
        "unknown variant `asleep`, expected one of `patrol`, `cast`, `stunned`"
    );
}

#[test]
fn a_tick_is_never_past_its_period() {
    for (period, elapsed) in [(5, 5), (5, 9), (0, 1)] {
        assert_eq!(
            refusal::<Tick>(json!({ "period_ns": period, "elapsed_ns": elapsed })),
            "a tick's `elapsed_ns` must be less than its `period_ns`, or zero"
        );
    }
}
