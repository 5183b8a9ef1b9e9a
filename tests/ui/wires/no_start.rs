use statescript::prelude::*;

graph! {
    graph Spell(mana: &mut u32) {
        state glow;
    }
}

fn main() {
    Spell::new().start(&mut 0);
}
