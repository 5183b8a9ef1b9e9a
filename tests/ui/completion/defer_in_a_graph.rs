use statescript::prelude::*;

graph! {
    graph Spell(level: &mut u32) {
        state idle;
        start -> idle;
        input u8;
        defer idle on 1;
    }
}

fn main() {
    Spell::new().start(&mut 0);
}
