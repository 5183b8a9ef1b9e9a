use statescript::prelude::*;

graph! {
    graph Spell(mana: &u32) {
        start -> halt;
    }
}

fn main() {
    Spell::new().start(&mut 0);
}
