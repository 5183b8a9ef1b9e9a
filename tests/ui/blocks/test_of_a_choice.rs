use statescript::prelude::*;

graph! {
    machine Guard(level: &mut u32) {
        state idle;
        start -> idle;
        choice which;
        which -> idle;
        idle -> which in !which;
    }
}

fn main() {
    Guard::new().start(&mut 0);
}
