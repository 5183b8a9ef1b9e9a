use statescript::prelude::*;

graph! {
    machine Guard(level: &mut u32) {
        state idle;
        start -> idle;
        idle -> halt after 1s if *level < 9 while *level > 0;
    }
}

fn main() {
    Guard::new().start(&mut 0);
}
