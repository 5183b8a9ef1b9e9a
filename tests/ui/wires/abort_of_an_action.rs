use statescript::prelude::*;

graph! {
    graph Spell(mana: &mut u32) {
        action pay { *mana -= 1; }
        start -> pay, pay.abort;
    }
}

fn main() {
    Spell::new().start(&mut 0);
}
