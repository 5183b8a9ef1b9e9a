use statescript::prelude::*;

graph! {
    machine Door(lock: &mut u32) {
        state lock;
        start -> lock;
    }
}

fn main() {
    Door::new().start(&mut 0);
}
