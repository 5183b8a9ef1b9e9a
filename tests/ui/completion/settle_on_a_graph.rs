use statescript::prelude::*;

graph! {
    #[graph(settle)]
    graph Spell(level: &mut u32) {
        state idle;
        start -> idle;
    }
}

fn main() {
    Spell::new().start(&mut 0);
}
