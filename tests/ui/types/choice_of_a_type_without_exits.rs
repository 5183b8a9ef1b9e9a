use statescript::prelude::*;

graph! {
    machine Roll(dice: &mut u32) {
        choice roll: u32 = *dice;
        start -> roll;
        roll._ -> halt;
    }
}

fn main() {}
