use statescript::prelude::*;

graph! {
    machine Door(turns: &mut u32) {
        input char;
        input u8;
        start -> halt;
    }
}

fn main() {
    Door::new().start(&mut 0);
}
