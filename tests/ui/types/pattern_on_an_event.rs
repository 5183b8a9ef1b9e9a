use statescript::{Tick, prelude::*};

graph! {
    graph Spell(mana: &mut u32) {
        state pulse = Tick::secs(1);
        start -> pulse;
        pulse.Fired(count) -> halt;
    }
}

fn main() {
    Spell::new().start(&mut 0);
}
