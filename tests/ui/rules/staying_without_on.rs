use statescript::prelude::*;

graph! {
    machine Door(turns: &mut u32) {
        state shut;
        start -> shut;
        shut if *turns > 0 do { *turns -= 1; };
    }
}

fn main() {
    Door::new().start(&mut 0);
}
