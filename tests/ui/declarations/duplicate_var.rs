use statescript::prelude::*;

graph! {
    graph Spell(mana: &mut u32) {
        param power: u32 = 1;
        var power: u32 = 0;
        start -> halt;
    }
}

fn main() {
    Spell::new().start(&mut 0);
}
