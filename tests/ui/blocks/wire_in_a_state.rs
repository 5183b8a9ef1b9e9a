use statescript::prelude::*;

graph! {
    graph Spell(level: &mut u32) {
        state glow { glow.subgraph -> hum; }
        state hum;
        start -> glow;
    }
}

fn main() {
    Spell::new().start(&mut 0);
}
