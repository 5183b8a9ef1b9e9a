use statescript::{Timer, prelude::*};

graph! {
    graph Spell(level: &mut u32) {
        #[pool(0)]
        state fuse = Timer::secs(1);
        start -> fuse;
    }
}

fn main() {
    Spell::new().start(&mut 0);
}
