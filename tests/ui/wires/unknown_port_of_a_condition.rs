use statescript::prelude::*;

graph! {
    graph Spell(mana: &mut u32) {
        condition rich = *mana > 9;
        start -> rich;
        rich.yes -> halt;
    }
}

fn main() {
    Spell::new().start(&mut 0);
}
