use statescript::prelude::*;

graph! {
    machine Guard(level: &mut u32) {
        state idle;
        start -> idle;
        idle -> halt for 1s if *level > 0;
    }
}

fn main() {
    Guard::new().start(&mut 0);
}
