use statescript::prelude::*;

graph! {
    machine Guard(level: &mut u32) {
        state idle;
        start -> idle;
        idle -> halt after 1s while let Some(_) = level.checked_sub(1);
    }
}

fn main() {
    Guard::new().start(&mut 0);
}
