use statescript::prelude::*;

graph! {
    graph Spell<'a>(mana: &'a mut u32) {
        start -> halt;
    }
}

fn main() {
    Spell::new().start(&mut 0);
}
