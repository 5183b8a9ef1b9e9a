use statescript::prelude::*;

graph! {
    machine Door(turns: &mut u32) {
        state shut;
        start -> shut;
        shut | shut -> halt after 1s;
    }
}

fn main() {
    Door::new().start(&mut 0);
}
