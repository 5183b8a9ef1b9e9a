use statescript::prelude::*;

graph! {
    graph Spell(mana: &mut u32) {
        update { *mana += 1; }
        update { *mana += 2; }
        start -> halt;
    }
}

fn main() {
    Spell::new().start(&mut 0);
}
