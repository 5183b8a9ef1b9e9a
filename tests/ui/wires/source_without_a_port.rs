use statescript::{Timer, prelude::*};

graph! {
    graph Spell(mana: &mut u32) {
        state wind_up = Timer::secs(1);
        state glow;
        start -> wind_up;
        wind_up -> glow;
    }
}

fn main() {
    Spell::new().start(&mut 0);
}
