use statescript::{Timer, prelude::*};

graph! {
    graph Then<S: Behavior<u32> + Default>(mana: &mut u32) {
        state first = S::default();
        start -> first;
        first.Done -> do { *mana += 1; };
    }

    graph Wait(mana: &mut u32) {
        state fuse = Timer::secs(1);
        start -> fuse;
    }
}

fn main() {
    Then::<Wait>::new().start(&mut 0);
}
