//! `if let`, `while` and choices with a value.

use crate::support::{Log, ms};
use statescript::{ExitEvents, prelude::*};
use std::num::ParseIntError;

#[derive(Default)]
struct Field {
    cover: Option<String>,
    sees_enemy: bool,
}

#[derive(ExitEvents)]
enum Search {
    Found(Vec<u8>),
}

graph! {
    machine Soldier(field: &mut Field) {
        input [u8];
        state chase { exit { field.cover = None; } }
        state hide(spot: String);
        state search -> Search { check { Some(Search::Found(vec![4, 7])) } }
        state dig(depth: u8, all: Vec<u8>);
        state calm;

        start -> chase;
        chase -> hide(spot) if let Some(mut spot) = field.cover.clone() && !spot.is_empty() do { spot.push('!'); };
        chase -> calm after 300ms while !field.sees_enemy;
        chase -> dig(*first, rest.to_vec()) on bytes if let [first, rest @ ..] = bytes;
        chase -> search on _;
        search.Found(all) -> dig(deep, all) if let Some(deep) = all.iter().copied().find(|n| *n > 9);
        search.Found(all) -> dig(odd, all) if let Some(odd) = all.iter().copied().find(|n| n % 2 == 1);
        search._ -> calm;
    }
}

fn chasing() -> (Soldier, Field) {
    let (mut soldier, mut field) = (Soldier::new(), Field::default());
    soldier.start(&mut field);
    (soldier, field)
}

#[test]
fn bindings_outlive_the_exit_of_the_source() {
    let (mut soldier, mut field) = chasing();
    field.cover = Some(String::new());
    soldier.update(&mut field, ms(1));
    field.cover = Some("wall".to_owned());
    soldier.update(&mut field, ms(1));
    assert_eq!(soldier.states().hide().unwrap().spot, "wall!");
}

#[test]
fn bindings_may_borrow_the_input() {
    let (mut soldier, mut field) = chasing();
    soldier.send(&mut field, &[1, 2, 3]);
    let dig = soldier.states().dig().unwrap();
    assert_eq!((dig.depth, &dig.all[..]), (1, &[2, 3][..]));
}

#[test]
fn a_pattern_that_fails_leaves_the_exit_to_the_next_rule() {
    let (mut soldier, mut field) = chasing();
    soldier.send(&mut field, &[]);
    soldier.update(&mut field, ms(1));
    let dig = soldier.states().dig().unwrap();
    assert_eq!((dig.depth, &dig.all[..]), (7, &[4, 7][..]));
}

#[test]
fn a_while_rule_counts_from_entry_and_starts_over_after_a_break() {
    let (mut soldier, mut field) = chasing();
    soldier.update(&mut field, ms(300));
    assert_eq!(soldier.state(), Some(SoldierState::Calm));

    let (mut soldier, mut field) = chasing();
    for (sees_enemy, dt) in [(false, 299), (true, 1), (false, 1000), (false, 299)] {
        field.sees_enemy = sees_enemy;
        soldier.update(&mut field, ms(dt));
        assert_eq!(soldier.state(), Some(SoldierState::Chase));
    }
    soldier.update(&mut field, ms(1));
    assert_eq!(soldier.state(), Some(SoldierState::Calm));
}

graph! {
    #[graph(timed)]
    machine Lamp(moving: &mut bool) {
        state lit { state steady; start -> steady; }
        state dark;
        start -> lit;
        lit -> dark after 300ms while !*moving;
    }
}

#[test]
fn the_remainder_of_a_while_rule_cuts_a_slice() {
    let mut lamp = Lamp::new();
    lamp.start(&mut false);
    lamp.advance(&mut false, ms(450));
    assert_eq!(
        (lamp.state(), lamp.time_in_state()),
        (Some(LampState::Dark), ms(150))
    );
}

graph! {
    machine Adder(log: &mut Log) {
        input str;
        state session(total: u8 = 0) {
            state ready;
            choice parse(text: &str): Result<u8, ParseIntError> = { session.total += text.parse::<u8>()?; Ok(session.total) };
            start -> ready;
            ready -> parse(text) on text;
            parse.Ok(total) -> halt if total > 9;
            parse.Ok(total) -> ready do { log.note(total); };
            parse.Err(_) -> ready do { log.note(format_args!("{text}?")); };
        }
        start -> session;
    }
}

#[test]
fn a_question_mark_leaves_only_the_expression_of_a_choice() {
    let (mut adder, mut log) = (Adder::new(), Log::default());
    adder.start(&mut log);
    for text in ["3", "x", "4"] {
        assert_eq!(adder.send(&mut log, text), Step::Ran);
    }
    assert_eq!(log.take(), "3 x? 7");
    assert!(adder.send(&mut log, "5").finished().is_some());
}
