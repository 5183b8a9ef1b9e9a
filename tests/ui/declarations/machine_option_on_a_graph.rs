use statescript::prelude::*;

graph! {
    #[graph(check_first, timed)]
    graph Spell(mana: &mut u32) {
        start -> halt;
    }
}

fn main() {
    Spell::new().start(&mut 0);
}
