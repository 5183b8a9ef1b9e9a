use statescript::prelude::*;

graph! {
    machine Guard(level: &mut u32) {
        state idle { start -> rest; }
        state rest;
        start -> idle;
    }
}

fn main() {
    Guard::new().start(&mut 0);
}
