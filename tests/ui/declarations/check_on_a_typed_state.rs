use statescript::{Timer, prelude::*};

graph! {
    machine Door(turns: &mut u32) {
        state closing = Timer::secs(1) with { check { None } };
        start -> closing;
        closing.Done -> halt;
    }
}

fn main() {
    Door::new().start(&mut 0);
}
