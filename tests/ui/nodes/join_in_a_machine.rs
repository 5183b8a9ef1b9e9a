use statescript::prelude::*;

graph! {
    machine Guard(level: &mut u32) {
        state idle;
        start -> idle;
        join both;
    }
}

fn main() {
    Guard::new().start(&mut 0);
}
