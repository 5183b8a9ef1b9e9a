use statescript::prelude::*;

graph! {
    machine Guard(level: &mut u32) {
        #[parallel]
        state idle;
        start -> idle;
    }
}

fn main() {
    Guard::new().start(&mut 0);
}
