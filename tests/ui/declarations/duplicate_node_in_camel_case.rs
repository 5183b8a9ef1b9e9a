use statescript::prelude::*;

graph! {
    machine Door(turns: &mut u32) {
        state lock_1;
        state lock1;
        start -> lock_1;
        lock_1 -> lock1 after 1s;
    }
}

fn main() {
    Door::new().start(&mut 0);
}
