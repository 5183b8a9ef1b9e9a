use statescript::prelude::*;

graph! {
    graph Spell(mana: &mut u32) {
        action pay(cost: u32, tax: u32 = 0) { *mana -= cost + tax; }
        start -> pay(1, 2, 3);
    }
}

fn main() {
    Spell::new().start(&mut 0);
}
