use statescript::prelude::*;

graph! {
    graph Spell {
        start -> halt;
    }
}

fn main() {
    Spell::new().start(&mut 0);
}
