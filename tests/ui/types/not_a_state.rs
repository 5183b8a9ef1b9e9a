use statescript::prelude::*;

struct Chase;

graph! {
    machine Brain(mana: &mut u32) {
        state chase = Chase;
        start -> chase;
        chase.Lost -> halt;
    }
}

fn main() {
    Brain::new().start(&mut 0);
}
