use statescript::prelude::*;

graph! {
    graph Spell(level: &mut u32) {
        state calm {
            state patrol;
            state rest;
            start -> patrol;
            patrol -> rest after 2s;
        }
        start -> calm;
    }
}

fn main() {
    Spell::new().start(&mut 0);
}
