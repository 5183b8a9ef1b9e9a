use statescript::prelude::*;

graph! {
    graph Spell(mana: &mut u32) {
        input u32;
        listen hit = _;
        start -> hit;
        hit.Heard(damage) -> halt;
    }
}

fn main() {
    Spell::new().start(&mut 0);
}
