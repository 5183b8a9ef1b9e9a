use statescript::prelude::*;

graph! {
    machine Door(turns: &mut u32) {
        state shut;
        state ajar;
        start -> shut;
        shut except ajar -> ajar after 1s;
    }
}

fn main() {
    Door::new().start(&mut 0);
}
