use statescript::prelude::*;

graph! {
    machine Door(turns: &mut u32) {
        state shut;
        state locked;
        start -> shut, locked;
    }
}

fn main() {
    Door::new().start(&mut 0);
}
