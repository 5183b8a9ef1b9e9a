use statescript::prelude::*;

graph! {
    graph Spell(mana: &mut u32) {
        action pay { *mana -= 1; }
        state glow;
        start -> pay -> glow;
    }
}

fn main() {
    Spell::new().start(&mut 0);
}
