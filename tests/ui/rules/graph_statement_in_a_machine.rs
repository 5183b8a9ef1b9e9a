use statescript::prelude::*;

graph! {
    machine Door(turns: &mut u32) {
        state shut;
        action creak { *turns += 1; }
        condition stuck = *turns > 2;
        start -> shut;
        shut -> creak after 1s;
        creak -> stuck;
        complete ();
    }
}

fn main() {
    Door::new().start(&mut 0);
}
