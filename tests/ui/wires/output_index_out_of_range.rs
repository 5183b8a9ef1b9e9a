use statescript::prelude::*;

graph! {
    graph Spell(mana: &mut u32) {
        watch rich = *mana > 9;
        start -> rich;
        rich[6] -> halt;
    }
}

fn main() {
    Spell::new().start(&mut 0);
}
