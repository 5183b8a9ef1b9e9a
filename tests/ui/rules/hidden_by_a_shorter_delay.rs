use statescript::prelude::*;

graph! {
    machine Door(turns: &mut u32) {
        state shut;
        state ajar;
        start -> shut;
        shut -> ajar after 1s;
        shut -> halt after 2s;
    }
}

fn main() {
    Door::new().start(&mut 0);
}
