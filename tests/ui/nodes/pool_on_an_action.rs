use statescript::prelude::*;

graph! {
    graph Spell(level: &mut u32) {
        #[pool(8)]
        action pay {}
        start -> pay;
    }
}

fn main() {
    Spell::new().start(&mut 0);
}
