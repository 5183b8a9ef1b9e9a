use statescript::prelude::*;

graph! {
    graph Spell(mana: &mut u32) {
        action pay(cost: u32) { *mana -= cost; }
        start -> pay;
    }
}

fn main() {
    Spell::new().start(&mut 0);
}
