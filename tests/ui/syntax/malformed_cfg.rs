use statescript::prelude::*;

graph! {
    graph Spell(mana: &mut u32) {
        #[cfg(feature = debug)]
        start -> halt;
    }
}

fn main() {
    Spell::new().start(&mut 0);
}
