use statescript::prelude::*;

graph! {
    machine Guard(level: &mut u32) {
        state idle { choice which; }
        start -> which;
        which -> idle;
    }
}

fn main() {
    Guard::new().start(&mut 0);
}
