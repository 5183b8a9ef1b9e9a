use statescript::prelude::*;

graph! {
    machine Guard(level: &mut u32) {
        state idle;
        start -> idle;
        input u8;
        defer idle for 200ms;
    }
}

fn main() {
    Guard::new().start(&mut 0);
}
