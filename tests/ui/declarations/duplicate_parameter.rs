use statescript::prelude::*;

graph! {
    machine Door(turns: &mut u32) {
        state locked(key: u32, key: u8);
        start -> locked(1, 2);
    }
}

fn main() {
    Door::new().start(&mut 0);
}
