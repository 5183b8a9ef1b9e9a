use statescript::prelude::*;

graph! {
    machine Guard(level: &mut u32) {
        state calm {
            state patrol;
            state rest;
            start -> patrol;
            patrol -> rest after 2s;
            choice which;
            which -> rest;
        }
        start -> calm;
        calm -> which after 9s;
    }
}

fn main() {
    Guard::new().start(&mut 0);
}
