use statescript::prelude::*;

graph! {
    graph Spell(mana: &mut u32) {
        state glow;
        start -> glow;
        glow.Done -> halt;
    }
}

fn main() {
    Spell::new().start(&mut 0);
}
