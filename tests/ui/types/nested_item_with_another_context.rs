use statescript::prelude::*;

graph! {
    graph Spell(name: &mut String) {
        start -> do { name.clear(); };
    }

    machine Brain(mana: &mut u32) {
        state cast = Spell::new();
        start -> cast;
        cast.Done -> halt;
    }
}

fn main() {
    Brain::new().start(&mut 0);
}
