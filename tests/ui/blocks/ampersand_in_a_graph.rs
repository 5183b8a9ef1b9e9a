use statescript::prelude::*;

graph! {
    graph Spell(level: &mut u32) {
        state glow;
        state hum;
        start -> glow & hum;
    }
}

fn main() {
    Spell::new().start(&mut 0);
}
