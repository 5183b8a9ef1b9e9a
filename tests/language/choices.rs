//! `choice`: a branch between states.

use crate::support::{Log, Noted, ms};
use statescript::{Done, prelude::*};

graph! {
    machine Sorter(log: &mut Log) {
        input String;
        state idle = Noted("idle");
        state short(word: String) { enter { log.note(format_args!("short:{}", short.word)); } }
        state long(length: usize) { enter { log.note(format_args!("long:{}", long.length)); } }

        choice sort(word: String);
        sort -> halt if word.is_empty();
        sort -> short(word) if word.len() < 4 do { log.note("sorted"); };
        sort -> measure(word.len());

        choice measure(length: usize);
        measure -> idle if length > 9;
        measure -> long(length);

        start -> idle;
        idle -> sort(word.clone()) on word do { log.note("leaving"); };
        on_change(from, to) { log.note(format_args!("{from:?}>{to:?}")); }
    }
}

fn sorted(word: &str) -> (Step<Done>, String) {
    let (mut sorter, mut log) = (Sorter::new(), Log::default());
    sorter.start(&mut log);
    log.take();
    (sorter.send(&mut log, &word.to_owned()), log.take())
}

#[test]
fn a_choice_is_passed_within_one_transition() {
    let expected = "-idle:Interrupted leaving sorted short:owl Some(Idle)>Some(Short)";
    assert_eq!(sorted("owl").1, expected);
}

#[test]
fn a_choice_may_lead_to_another() {
    let expected = "-idle:Interrupted leaving long:5 Some(Idle)>Some(Long)";
    assert_eq!(sorted("raven").1, expected);
}

#[test]
fn a_choice_may_lead_back_to_the_source() {
    let expected = "-idle:Interrupted leaving +idle Some(Idle)>Some(Idle)";
    assert_eq!(sorted("nightingale").1, expected);
}

#[test]
fn a_choice_may_halt() {
    let expected = "-idle:Interrupted leaving Some(Idle)>None";
    assert_eq!(sorted(""), (Step::Finished(Done::Done), expected.into()));
}

#[test]
fn a_choice_is_not_a_state() {
    let names = SorterState::ALL.map(|state| state.name());
    assert_eq!(names, ["idle", "short", "long"]);
}

graph! {
    machine Mood(health: &mut i32) {
        state calm;
        state flee;
        state dead;
        choice react;
        react -> dead if *health <= 0;
        react -> flee;
        choice spawn;
        spawn -> calm if *health >= 20;
        spawn -> react;

        start -> spawn;
        _ except flee | dead -> react if *health < 20 do { *health -= 5; };
    }
}

#[test]
fn start_may_lead_to_a_choice() {
    for (mut health, state) in [
        (20, MoodState::Calm),
        (19, MoodState::Flee),
        (0, MoodState::Dead),
    ] {
        let mut mood = Mood::new();
        mood.start(&mut health);
        assert_eq!(mood.state(), Some(state));
    }
}

#[test]
fn a_choice_sees_what_the_arriving_rule_did() {
    let mut mood = Mood::new();
    mood.start(&mut 20);
    mood.update(&mut 5, ms(1));
    assert_eq!(mood.state(), Some(MoodState::Dead));
}
