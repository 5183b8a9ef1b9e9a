use statescript::prelude::*;

graph! {
    graph Spell(mana: &mut u32) {
        var hits: u32 = 0
        state glow;
        state forgotten;
        action pay { *mana -= 1; }
        action refund { *mana += 1; }
        start -> glwo, pay;
        pay -> refund;
        refund -> pay;
    }
}

fn main() {
    Spell::new().start(&mut 0);
}
