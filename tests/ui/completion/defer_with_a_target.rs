use statescript::prelude::*;

graph! {
    machine Guard(level: &mut u32) {
        state idle;
        start -> idle;
        input u8;
        defer idle -> halt on 1;
    }
}

fn main() {
    Guard::new().start(&mut 0);
}
