use statescript::prelude::*;

graph! {
    machine Door(turns: &mut u32) {
        state shut -> statescript::Done { enter {} }
        start -> shut;
        shut.Done -> halt;
    }
}

fn main() {
    Door::new().start(&mut 0);
}
