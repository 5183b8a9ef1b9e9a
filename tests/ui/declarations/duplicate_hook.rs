use statescript::prelude::*;

graph! {
    machine Door(turns: &mut u32) {
        state shut {
            enter { *turns += 1; }
            enter { *turns += 2; }
        }
        start -> shut;
    }
}

fn main() {
    Door::new().start(&mut 0);
}
