use statescript::prelude::*;

graph! {
    machine Guard(level: &mut u32) {
        state calm {
            state patrol;
            state rest;
            start -> fled;
            patrol -> rest after 2s;
        }
        start -> calm;
        state fled;
    }
}

fn main() {
    Guard::new().start(&mut 0);
}
