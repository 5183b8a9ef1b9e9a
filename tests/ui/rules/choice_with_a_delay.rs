use statescript::prelude::*;

graph! {
    machine Door(turns: &mut u32) {
        choice which;
        start -> which;
        which -> halt after 1s;
    }
}

fn main() {
    Door::new().start(&mut 0);
}
