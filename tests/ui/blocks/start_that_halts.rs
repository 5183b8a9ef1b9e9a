use statescript::prelude::*;

graph! {
    machine Guard(level: &mut u32) {
        state calm {
            state patrol;
            state rest;
            start -> halt;
            patrol -> rest after 2s;
        }
        start -> calm;
    }
}

fn main() {
    Guard::new().start(&mut 0);
}
