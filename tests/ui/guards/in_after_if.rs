use statescript::prelude::*;

graph! {
    machine Guard(level: &mut u32) {
        state idle;
        start -> idle;
        idle -> halt if *level > 0 in idle;
    }
}

fn main() {
    Guard::new().start(&mut 0);
}
