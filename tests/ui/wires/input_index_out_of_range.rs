use statescript::prelude::*;

graph! {
    graph Spell(mana: &mut u32) {
        state glow;
        start -> glow[3];
    }
}

fn main() {
    Spell::new().start(&mut 0);
}
