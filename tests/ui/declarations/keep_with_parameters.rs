use statescript::{Timer, prelude::*};

graph! {
    machine Door(turns: &mut u32) {
        #[keep]
        state closing(millis: u64) = Timer::millis(millis);
        start -> closing(5);
        closing.Done -> halt;
    }
}

fn main() {
    Door::new().start(&mut 0);
}
