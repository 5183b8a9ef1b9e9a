use statescript::{Timer, prelude::*};

const STACKS: u32 = 3;

graph! {
    graph Buff(_: &mut ()) {
        #[pool(STACKS)]
        state stacks = Timer::secs(1);
        start -> stacks;
    }
}

fn main() {}
