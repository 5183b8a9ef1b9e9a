use statescript::prelude::*;

graph! {
    machine Door(turns: &mut u32) {
        state shut;
        choice which;
        start -> which;
        which -> shut;
        shut | which -> halt if *turns > 0;
    }
}

fn main() {
    Door::new().start(&mut 0);
}
