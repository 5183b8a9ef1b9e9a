use statescript::prelude::*;

graph! {
    machine Door(turns: &mut u32) {
        state a_l_l;
        start -> a_l_l;
    }
}

fn main() {
    Door::new().start(&mut 0);
}
