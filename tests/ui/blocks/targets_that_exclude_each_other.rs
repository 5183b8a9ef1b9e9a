use statescript::prelude::*;

graph! {
    machine Guard(level: &mut u32) {
        state calm {
            state patrol;
            state rest;
            start -> patrol;
            patrol -> rest after 2s;
        }
        start -> calm;
        calm -> patrol & rest after 9s;
    }
}

fn main() {
    Guard::new().start(&mut 0);
}
