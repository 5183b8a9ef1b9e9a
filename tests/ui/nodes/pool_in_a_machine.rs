use statescript::prelude::*;

graph! {
    machine Guard(level: &mut u32) {
        #[pool(8)]
        state idle;
        start -> idle;
    }
}

fn main() {
    Guard::new().start(&mut 0);
}
