use statescript::prelude::*;

struct Chase;

graph! {
    graph Hunt(mana: &mut u32) {
        state chase = Chase;
        start -> chase;
        chase.Caught(enemy) -> do { *mana = enemy; };
    }
}

fn main() {
    Hunt::new().start(&mut 0);
}
