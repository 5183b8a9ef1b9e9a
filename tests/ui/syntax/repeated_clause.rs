use statescript::prelude::*;

graph! {
    machine Door(turns: &mut u32) {
        state shut;
        start -> shut;
        shut -> halt if *turns > 2 if *turns < 9;
    }
}

fn main() {
    Door::new().start(&mut 0);
}
