use statescript::prelude::*;

graph! {
    machine Guard(level: &mut u32) {
        state calm -> statescript::Done {
            state patrol;
            state rest;
            start -> patrol;
            patrol -> rest after 2s;
            check { None }
        }
        start -> calm;
        calm.Done -> halt;
    }
}

fn main() {
    Guard::new().start(&mut 0);
}
