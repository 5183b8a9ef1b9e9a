use statescript::prelude::*;

graph! {
    graph Spell(mana: &mut u32) {
        action pay(mana: u32) {}
        start -> pay(1);
    }
}

fn main() {
    Spell::new().start(&mut 0);
}
