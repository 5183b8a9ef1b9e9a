use statescript::prelude::*;

graph! {
    machine Guard(level: &mut u32) {
        state idle;
        start -> idle;
        choice full: bool = *level > 9;
        idle -> full after 1s;
        full.true -> halt;
        full.false -> idle;
    }
}

fn main() {
    Guard::new().start(&mut 0);
}
