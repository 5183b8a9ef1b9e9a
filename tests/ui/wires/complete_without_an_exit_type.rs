use statescript::prelude::*;

graph! {
    graph Spell(mana: &mut u32) {
        start -> halt;
        complete 1;
    }
}

fn main() {
    Spell::new().start(&mut 0);
}
