use statescript::prelude::*;

graph! {
    machine Door(turns: &mut u32) {
        state shut;
        start -> shut;
        shut -> halt on ();
    }
}

fn main() {
    Door::new().start(&mut 0);
}
