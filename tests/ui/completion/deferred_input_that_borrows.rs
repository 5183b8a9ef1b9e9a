use statescript::prelude::*;

graph! {
    machine Guard(level: &mut u32) {
        state idle;
        start -> idle;
        input Option<&str>;
        defer idle on Some(_);
    }
}

fn main() {
    Guard::new().start(&mut 0);
}
