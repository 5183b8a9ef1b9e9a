use statescript::{Timer, prelude::*};

graph! {
    machine Door(turns: &mut u32) {
        state opening = Timer::secs(1);
        state closing = Timer::secs(1);
        start -> opening;
        opening.Done | closing.Done -> closing;
    }
}

fn main() {
    Door::new().start(&mut 0);
}
