use statescript::prelude::*;

graph! {
    graph Spell(mana: &mut u32) {
        state glow;
        state hum;
        start -> glow;
        glow.subgraph -> hum;
        glow[3] -> hum;
    }
}

fn main() {
    Spell::new().start(&mut 0);
}
