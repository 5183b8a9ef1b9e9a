//! What a rule leaves and enters, and in which order.

use crate::support::{Log, Noted, ms};
use statescript::prelude::*;

graph! {
    machine House(log: &mut Log) {
        input str;
        state upstairs {
            enter { log.note("+upstairs"); }
            update { log.note("upstairs"); }
            exit(reason) { log.note(format_args!("-upstairs:{reason:?}")); }
            state bed = Noted("bed") with { update { log.note("bed"); } };
            state bath = Noted("bath");
            start -> bed;
            _ -> bath on "wash";
            bed on "knock" do { log.note("groan"); };
        }
        state downstairs {
            enter { log.note("+downstairs"); }
            exit(reason) { log.note(format_args!("-downstairs:{reason:?}")); }
            state hall = Noted("hall");
            state cellar = Noted("cellar");
            start -> hall;
        }

        start -> upstairs;
        bed -> cellar on "fall" do { log.note("bump"); };
        bed -> upstairs on "up";
        upstairs -> bath on "down";
        upstairs -> downstairs on "knock" | "leave";
        hall -> halt on "out";
        on_change(from, to) { log.note(format_args!("{from:?}>{to:?}")); }
    }
}

fn after(inputs: &[&str]) -> String {
    let (mut house, mut log) = (House::new(), Log::default());
    house.start(&mut log);
    for input in inputs {
        log.take();
        house.send(&mut log, input);
    }
    log.take()
}

#[test]
fn a_block_is_entered_before_what_it_starts_in() {
    assert_eq!(after(&[]), "+upstairs +bed None>Some(Bed)");
}

#[test]
fn a_rule_crosses_levels() {
    assert_eq!(
        after(&["fall"]),
        "-bed:Interrupted -upstairs:Interrupted bump +downstairs +cellar Some(Bed)>Some(Cellar)"
    );
}

#[test]
fn what_is_inside_the_source_is_disabled() {
    assert_eq!(
        after(&["leave"]),
        "-bed:Disabled -upstairs:Interrupted +downstairs +hall Some(Bed)>Some(Hall)"
    );
}

#[test]
fn a_rule_between_parent_and_child_leaves_the_parent() {
    assert_eq!(
        after(&["up"]),
        "-bed:Interrupted -upstairs:Interrupted +upstairs +bed Some(Bed)>Some(Bed)"
    );
    assert_eq!(
        after(&["down"]),
        "-bed:Disabled -upstairs:Interrupted +upstairs +bath Some(Bed)>Some(Bath)"
    );
}

#[test]
fn a_wildcard_stays_in_its_block() {
    assert_eq!(
        after(&["wash"]),
        "-bed:Interrupted +bath Some(Bed)>Some(Bath)"
    );
}

#[test]
fn an_input_goes_innermost_first_and_an_update_outermost_first() {
    assert_eq!(after(&["knock"]), "groan");
    assert!(after(&["wash", "knock"]).ends_with("Some(Bath)>Some(Hall)"));

    let (mut house, mut log) = (House::new(), Log::default());
    house.start(&mut log);
    log.take();
    house.update(&mut log, ms(1));
    assert_eq!(log.take(), "upstairs bed");
}

#[test]
fn halt_finishes_the_whole_machine() {
    assert_eq!(
        after(&["leave", "out"]),
        "-hall:Interrupted -downstairs:Interrupted Some(Hall)>None"
    );
}

graph! {
    machine Shop(coins: &mut u32) {
        input ();
        state open {
            state browsing;
            state rich;
            state poor;
            choice purse;
            start -> rich if *coins > 100;
            start -> browsing;
            browsing -> purse on ();
            purse -> closed if *coins == 0;
            purse -> rich in browsing;
            purse -> poor in open;
            purse -> rich;
        }
        state closed;
        start -> open;
    }
}

#[test]
fn a_choice_sees_its_block_active_and_its_source_not() {
    for (mut coins, state) in [
        (0, ShopState::Closed),
        (1, ShopState::Poor),
        (101, ShopState::Rich),
    ] {
        let mut shop = Shop::new();
        shop.start(&mut coins);
        shop.send(&mut coins, &());
        assert_eq!(shop.leaf(), Some(state));
    }
}
