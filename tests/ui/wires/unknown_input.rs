use statescript::{Timer, prelude::*};

graph! {
    graph Spell(mana: &mut u32) {
        state glow;
        state fuse = Timer::secs(1);
        start -> glow, fuse;
        fuse.Done -> glow.abrot;
    }
}

fn main() {
    Spell::new().start(&mut 0);
}
