use statescript::prelude::*;

graph! {
    machine Door(turns: &mut u32) {
        choice which;
        start -> which;
    }
}

fn main() {
    Door::new().start(&mut 0);
}
