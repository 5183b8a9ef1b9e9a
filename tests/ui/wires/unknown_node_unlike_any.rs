use statescript::{Timer, prelude::*};

graph! {
    graph Spell(mana: &mut u32) {
        state wind_up = Timer::secs(1);
        state recovery = Timer::secs(1);
        start -> wind_up;
        wind_up.Done -> explode;
    }
}

fn main() {
    Spell::new().start(&mut 0);
}
