use statescript::{Timer, prelude::*};

graph! {
    graph Spell(mana: &mut u32) {
        state fuse = Timer::secs(1);
        start -> fuse;
        fuse.4 -> halt;
    }
}

fn main() {
    Spell::new().start(&mut 0);
}
