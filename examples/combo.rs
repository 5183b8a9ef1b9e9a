//! A three-hit combo with an input buffer. A punch that is pressed in the last 200 ms of a swing is
//! held until the swing ends, and one that is pressed earlier is forgotten.

use std::time::Duration;

use Button::{Dodge, Punch};
use statescript::prelude::*;

#[derive(Clone, Copy, Debug)]
enum Button {
    Punch,
    Dodge,
}

#[derive(Default)]
struct Fighter {
    now: Duration,
    moves: Vec<String>,
}

impl Fighter {
    fn perform(&mut self, name: &str) {
        self.moves.push(format!("{name} at {:?}", self.now));
    }
}

graph! {
    #[graph(auto_start)]
    machine Combo(me: &mut Fighter) {
        input Button;
        // `advance` runs this once for each slice, so the clock is exact in every hook.
        update(dt) { me.now += dt; }

        state ready;
        state dodge { enter { me.perform("dodge"); } }
        state attack {
            state jab { enter { me.perform("jab"); } }
            state after_jab;
            state cross { enter { me.perform("cross"); } }
            state after_cross;
            state uppercut { enter { me.perform("uppercut"); } }

            start -> jab;
            jab -> after_jab after 300ms;
            after_jab -> cross on Punch;
            cross -> after_cross after 400ms;
            after_cross -> uppercut on Punch;
            after_jab | after_cross -> ready after 250ms;
            uppercut -> ready after 600ms;
        }

        start -> ready;
        ready -> attack on Punch;
        ready | attack -> dodge on Dodge;
        dodge -> ready after 350ms;

        // `attack` is asked only when the state inside it has no use for the punch.
        defer attack | dodge on Punch for 200ms;
    }
}

/// Presses each button at its time in milliseconds, and gives the moves that come of it.
fn play(presses: &[(u64, Button)]) -> Vec<String> {
    let (mut combo, mut me) = (Combo::new(), Fighter::default());
    for (time, button) in presses {
        let wait = Duration::from_millis(*time) - me.now;
        combo.advance(&mut me, wait);
        combo.send(&mut me, button);
    }
    combo.advance(&mut me, Duration::from_secs(2));
    me.moves
}

const IN_RHYTHM: &[(u64, Button)] = &[(0, Punch), (150, Punch), (800, Punch)];
const TOO_EARLY: &[(u64, Button)] = &[(0, Punch), (50, Punch), (700, Punch)];
const CANCELLED: &[(u64, Button)] = &[(0, Punch), (100, Dodge), (250, Punch)];

fn main() {
    for presses in [IN_RHYTHM, TOO_EARLY, CANCELLED] {
        println!("{presses:?}\n    {}", play(presses).join(", "));
    }
}

#[test]
fn a_punch_near_the_end_of_a_swing_comes_out_as_the_swing_ends() {
    let moves = ["jab at 0ns", "cross at 300ms", "uppercut at 800ms"];
    assert_eq!(play(IN_RHYTHM), moves);
}

#[test]
fn an_earlier_punch_is_forgotten_and_the_combo_starts_over() {
    assert_eq!(play(TOO_EARLY), ["jab at 0ns", "jab at 700ms"]);
}

#[test]
fn a_dodge_cancels_a_swing_and_buffers_a_punch_for_exactly_the_limit() {
    let moves = ["jab at 0ns", "dodge at 100ms", "jab at 450ms"];
    assert_eq!(play(CANCELLED), moves);
}
