use statescript::{Timer, prelude::*};

graph! {
    machine Door(turns: &mut u32) {
        state closing = Timer::secs(1);
        start -> closing;
        closing.Done -> halt if *turns > 0;
    }
}

fn main() {
    Door::new().start(&mut 0);
}
