use statescript::prelude::*;

graph! {
    machine Guard(level: &mut u32) {
        state idle;
        start -> idle;
        input u8;
        pull Some(1);
        pull Some(2);
    }
}

fn main() {
    Guard::new().start(&mut 0);
}
