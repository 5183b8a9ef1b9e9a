use statescript::prelude::*;

graph! {
    machine Door(turns: &mut u32) {
        #[tag("door.shut")]
        state shut;
        #[tag("door.shut")]
        state locked;
        start -> shut;
        shut -> locked after 1s;
    }
}

fn main() {
    Door::new().start(&mut 0);
}
