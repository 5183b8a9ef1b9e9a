use statescript::{Timer, prelude::*};

const SHORT: Timer = Timer::millis(10);

graph! {
    graph Spell(mana: &mut u32) {
        state fuse = SHORT;
        start -> fuse;
        fuse.Done -> halt;
    }
}

fn main() {
    Spell::new().states().fuse().map(|fuse| fuse.progress());
}
