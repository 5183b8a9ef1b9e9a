//! `.resume`, `.resume_deep` and `#[keep]` inside blocks.

use crate::support::ms;
use statescript::{Timer, prelude::*};

graph! {
    machine Player(_: &mut ()) {
        input str;
        state off;
        state on {
            state radio;
            state disc {
                state first;
                #[keep]
                state second = Timer::millis(100);
                start -> first;
                first -> second on "next";
                second.Done -> first;
                second -> off on "eject" do { second.rewind(); };
            }
            state call(number: u32);
            start -> radio;
            radio -> disc on "next";
            radio -> call(1) on "ring";
        }
        start -> off;
        off -> on.resume on "shallow";
        off -> on.resume_deep on "deep";
        on -> off on "off";
    }

    machine Car(_: &mut ()) {
        input str;
        #[keep]
        state driving = Player::new();
        state parked;
        start -> driving;
        driving -> parked on "park";
        parked -> driving on "drive";
    }
}

fn after(inputs: &str) -> Player {
    let mut player = Player::new();
    player.start(&mut ());
    for input in inputs.split(' ') {
        player.send(&mut (), input);
    }
    player
}

#[test]
fn resume_goes_back_one_level_and_resume_deep_all() {
    assert_eq!(
        after("deep next next off shallow").leaf(),
        Some(PlayerState::First)
    );
    assert_eq!(
        after("deep next next off deep").leaf(),
        Some(PlayerState::Second)
    );
}

#[test]
fn start_decides_with_no_history_or_a_child_that_needs_arguments() {
    assert_eq!(after("deep").leaf(), Some(PlayerState::Radio));
    assert_eq!(after("deep ring off deep").leaf(), Some(PlayerState::Radio));
}

#[test]
fn a_kept_leaf_outlives_its_block() {
    let mut player = after("deep next next");
    player.update(&mut (), ms(30));
    player.send(&mut (), "off");
    player.send(&mut (), "deep");
    assert_eq!(player.states().second().unwrap().remaining(), ms(70));
}

#[test]
fn reset_forgets_history() {
    let mut player = after("deep next");
    player.restart(&mut ());
    player.send(&mut (), "deep");
    assert_eq!(player.leaf(), Some(PlayerState::Radio));
}

#[test]
fn a_kept_machine_returns_to_its_top_level_state_and_keeps_its_history() {
    let mut car = Car::new();
    car.start(&mut ());
    let mut leaf_after = |inputs: &str| {
        for input in inputs.split(' ') {
            car.send(&mut (), input);
        }
        car.states().driving().unwrap().leaf()
    };
    assert_eq!(leaf_after("deep next park drive"), Some(PlayerState::Radio));
    assert_eq!(
        leaf_after("next off park drive deep"),
        Some(PlayerState::First)
    );
}

#[test]
fn a_rule_that_leaves_a_block_may_change_its_kept_source() {
    let mut player = after("deep next next");
    player.update(&mut (), ms(30));
    player.send(&mut (), "eject");
    player.send(&mut (), "deep");
    assert_eq!(player.states().second().unwrap().remaining(), ms(100));
}
