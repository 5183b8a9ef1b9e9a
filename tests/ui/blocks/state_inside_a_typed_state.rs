use statescript::{Timer, prelude::*};

graph! {
    machine Guard(level: &mut u32) {
        state calm = Timer::secs(1) with {
            state patrol;
            state rest;
            start -> patrol;
        };
        start -> calm;
        calm.Done -> halt;
    }
}

fn main() {
    Guard::new().start(&mut 0);
}
