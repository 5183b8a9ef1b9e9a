use statescript::{Timer, prelude::*};

graph! {
    graph Spell(mana: &mut u32) {
        state fuse = Timer::secs(1);
        state glow;
        start -> fuse;
        fuse.Done -> glow;
        fuse[4] -> glow;
    }
}

fn main() {
    Spell::new().start(&mut 0);
}
