use statescript::prelude::*;

graph! {
    machine Door(turns: &mut u32) {
        state shut;
        start -> shut;
        shut -> halt after 2min;
    }
}

fn main() {
    Door::new().start(&mut 0);
}
