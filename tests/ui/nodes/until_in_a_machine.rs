use statescript::prelude::*;

graph! {
    machine Guard(level: &mut u32) {
        state idle;
        start -> idle;
        until full = *level > 9;
    }
}

fn main() {
    Guard::new().start(&mut 0);
}
