use statescript::prelude::*;

graph! {
    machine Door(turns: &mut u32) {
        state halt;
        start -> halt;
    }
}

fn main() {
    Door::new().start(&mut 0);
}
