use statescript::prelude::*;

graph! {
    machine Door(turns: &mut u32) {
        state shut { on_enter { *turns += 1; } }
        start -> shut;
    }
}

fn main() {
    Door::new().start(&mut 0);
}
