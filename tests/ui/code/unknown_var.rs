use statescript::prelude::*;

graph! {
    graph Spell(mana: &mut u32) {
        var hits: u32 = 0;
        action pay { *mana -= self.hit; }
        start -> pay;
    }
}

fn main() {
    Spell::new().start(&mut 0);
}
