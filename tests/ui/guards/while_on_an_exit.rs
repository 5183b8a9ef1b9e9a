use statescript::{Timer, prelude::*};

graph! {
    machine Guard(level: &mut u32) {
        state wait = Timer::secs(1);
        start -> wait;
        wait.Done -> halt after 1s while *level > 0;
    }
}

fn main() {
    Guard::new().start(&mut 0);
}
