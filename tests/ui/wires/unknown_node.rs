use statescript::{Timer, prelude::*};

graph! {
    graph Spell(mana: &mut u32) {
        state wind_up = Timer::secs(1);
        start -> windup;
    }
}

fn main() {
    Spell::new().start(&mut 0);
}
