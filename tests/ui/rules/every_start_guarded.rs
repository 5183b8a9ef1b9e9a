use statescript::prelude::*;

graph! {
    machine Door(turns: &mut u32) {
        state shut;
        start -> shut if *turns > 0;
    }
}

fn main() {
    Door::new().start(&mut 0);
}
