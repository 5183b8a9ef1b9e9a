use statescript::prelude::*;

graph! {
    graph Spell(mana: &mut u32) {
        #[peek]
        state glow;
        start -> glow;
    }
}

fn main() {
    Spell::new().start(&mut 0);
}
