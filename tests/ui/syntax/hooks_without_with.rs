use statescript::{Timer, prelude::*};

graph! {
    graph Spell(mana: &mut u32) {
        state fuse = Timer::secs(1) { enter { *mana -= 1; } };
        start -> fuse;
    }
}

fn main() {
    Spell::new().start(&mut 0);
}
