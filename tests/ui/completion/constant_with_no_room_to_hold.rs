use statescript::prelude::*;

const WAITING: usize = 0;

graph! {
    #[graph(held = WAITING)]
    machine Guard(level: &mut u32) {
        state idle;
        start -> idle;
        input u8;
        defer idle on 1;
    }
}

fn main() {
    Guard::new().start(&mut 0);
}
