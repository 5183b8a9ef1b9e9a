use statescript::prelude::*;

graph! {
    machine Guard(level: &mut u32) {
        state calm {
            state patrol;
            state rest;
            start -> which;
            patrol -> rest after 2s;
            choice which;
            which -> fled if *level > 0;
            which -> patrol;
        }
        start -> calm;
        state fled;
    }
}

fn main() {
    Guard::new().start(&mut 0);
}
