use statescript::prelude::*;

struct Chase;

graph! {
    graph Hunt(mana: &mut u32) {
        state chase = Chase;
        start -> chase;
        chase.Lost -> halt;
    }
}

fn main() {
    Hunt::new().start(&mut 0);
}
