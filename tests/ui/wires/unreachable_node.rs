use statescript::{Timer, prelude::*};

graph! {
    graph Spell(mana: &mut u32) {
        state glow;
        state forgotten = Timer::secs(1);
        action pay { *mana -= 1; }
        start -> glow;
        forgotten.Done -> pay;
    }
}

fn main() {
    Spell::new().start(&mut 0);
}
