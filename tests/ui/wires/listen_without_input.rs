use statescript::prelude::*;

graph! {
    graph Spell(mana: &mut u32) {
        listen cancel = ();
        start -> cancel;
    }
}

fn main() {
    Spell::new().start(&mut 0);
}
