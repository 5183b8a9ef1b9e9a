use statescript::prelude::*;

graph! {
    machine Door(turns: &mut u32) {
        state shut;
        state ajar;
        start -> shut;
        jump Reset -> shut;
        jump Reset -> ajar;
    }
}

fn main() {
    Door::new().start(&mut 0);
}
