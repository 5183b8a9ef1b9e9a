use statescript::{Timer, prelude::*};

graph! {
    machine Door(turns: &mut u32) {
        input ();
        state closing = Timer::secs(1);
        start -> closing;
        closing.Done -> halt on ();
    }
}

fn main() {
    Door::new().start(&mut 0);
}
