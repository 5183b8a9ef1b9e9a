use statescript::prelude::*;

graph! {
    #[graph(held = 0)]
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
