use statescript::prelude::*;

graph! {
    machine Door(turns: &mut u32) {
        state shut;
        state jammed;
        choice which;
        start -> shut;
        _ -> which if *turns > 2;
        which -> jammed if *turns > 9;
        which -> halt;
    }
}

fn main() {
    Door::new().start(&mut 0);
}
