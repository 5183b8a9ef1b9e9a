use statescript::{Timer, prelude::*};

graph! {
    machine Door(turns: &mut u32) {
        state closing = Timer::secs(1)
        state shut;
        start -> closing
        closing.Done -> shut;
    }
}

fn main() {
    Door::new().start(&mut 0);
}
