use statescript::prelude::*;

graph! {
    graph Spell(mana: &mut u32) {
        watch rich(limit: u32) = *mana > limit;
        start -> rich(9);
    }
}

fn main() {
    Spell::new().start(&mut 0);
}
