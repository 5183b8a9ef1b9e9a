use statescript::prelude::*;

graph! {
    machine Door(turns: &mut u32) {
        state move;
        start -> move;
    }
}

fn main() {
    Door::new().start(&mut 0);
}
