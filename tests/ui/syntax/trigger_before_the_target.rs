use statescript::prelude::*;

graph! {
    machine Door(turns: &mut u32) {
        input char;
        state shut;
        state ajar;
        start -> shut;
        shut on 'k' -> ajar;
    }
}

fn main() {
    Door::new().start(&mut 0);
}
