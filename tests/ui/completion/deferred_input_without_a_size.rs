use statescript::prelude::*;

graph! {
    machine Guard(level: &mut u32) {
        state idle;
        start -> idle;
        input str;
        defer idle on "attack";
    }
}

fn main() {
    Guard::new().start(&mut 0);
}
