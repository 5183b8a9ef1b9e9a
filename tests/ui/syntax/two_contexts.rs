use statescript::prelude::*;

graph! {
    graph Spell(mana: &mut u32, health: &mut u32) {
        start -> halt;
    }
}

fn main() {
    Spell::new().start(&mut 0);
}
