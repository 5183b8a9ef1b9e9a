use statescript::prelude::*;

graph! {
    machine Door(turns: &mut u32) {
        state locked(key: u32);
        start -> locked("brass");
    }
}

fn main() {
    Door::new().start(&mut 0);
}
