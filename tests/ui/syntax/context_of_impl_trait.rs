use statescript::prelude::*;

graph! {
    graph Spell(mana: &mut impl Copy) {
        start -> halt;
    }
}

fn main() {
    Spell::new().start(&mut ());
}
