use statescript::prelude::*;

graph! {
    graph Spell(mana: &mut u32) {
        fuse = statescript::Timer::secs(1);
        start -> fuse;
    }
}

fn main() {
    Spell::new().start(&mut 0);
}
