use statescript::prelude::*;

graph! {
    machine Brain(mana: &mut u32) {
        state chase = Chase::new();
        start -> chase;
        chase.Lost -> halt;
    }
}

fn main() {
    Brain::new().start(&mut 0);
}
