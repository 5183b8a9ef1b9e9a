use statescript::prelude::*;

graph! {
    graph Spell(mana: &mut u32) {
        #[tag("spell.pay")]
        action pay { *mana -= 1; }
        start -> pay;
    }
}

fn main() {
    Spell::new().start(&mut 0);
}
