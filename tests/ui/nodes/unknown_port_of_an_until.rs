use statescript::prelude::*;

graph! {
    graph Spell(level: &mut u32) {
        until full = *level > 9;
        start -> full;
        full.true -> halt;
    }
}

fn main() {
    Spell::new().start(&mut 0);
}
