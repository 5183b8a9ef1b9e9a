use statescript::prelude::*;

graph! {
    machine Door(turns: &mut u32) {
        input char;
        state shut;
        start -> shut;
        shut -> halt on 7_u8;
    }
}

fn main() {
    Door::new().start(&mut 0);
}
