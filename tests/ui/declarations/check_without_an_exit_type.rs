use statescript::prelude::*;

graph! {
    machine Door(turns: &mut u32) {
        state shut { check { None } }
        start -> shut;
        shut.Done -> halt;
    }
}

fn main() {
    Door::new().start(&mut 0);
}
