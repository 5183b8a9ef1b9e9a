use statescript::prelude::*;

graph! {
    graph Spell(level: &mut u32) {
        join both(count: u32);
        start -> both;
    }
}

fn main() {
    Spell::new().start(&mut 0);
}
