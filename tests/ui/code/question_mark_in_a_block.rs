use statescript::prelude::*;

graph! {
    machine Guard(level: &mut u32) {
        state idle;
        start -> idle;
        idle -> halt after 5s do { *level = "7".parse()?; };
    }
}

fn main() {
    Guard::new().start(&mut 0);
}
