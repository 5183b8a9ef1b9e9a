use statescript::prelude::*;

graph! {
    machine Guard(level: &mut u32) {
        state idle;
        start -> idle;
        input u8;
        idle -> halt on 1 after 1s while *level > 0;
    }
}

fn main() {
    Guard::new().start(&mut 0);
}
