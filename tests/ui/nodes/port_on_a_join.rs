use statescript::prelude::*;

graph! {
    graph Spell(level: &mut u32) {
        join both;
        start -> both;
        both.Done -> halt;
    }
}

fn main() {
    Spell::new().start(&mut 0);
}
