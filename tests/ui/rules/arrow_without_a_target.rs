use statescript::{Timer, prelude::*};

graph! {
    machine Door(turns: &mut u32) {
        state closing = Timer::secs(1);
        start -> closing;
        closing.Done -> ;
    }
}

fn main() {
    Door::new().start(&mut 0);
}
