use statescript::{Timer, prelude::*};

graph! {
    graph Spell(mana: &mut u32) {
        #[keep]
        state fuse = Timer::secs(1);
        start -> fuse;
    }
}

fn main() {
    Spell::new().start(&mut 0);
}
