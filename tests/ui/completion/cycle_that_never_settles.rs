use statescript::prelude::*;

graph! {
    #[graph(settle)]
    machine Guard(level: &mut u32) {
        state idle;
        start -> idle;
        state busy;
        idle -> busy if true;
        busy -> idle if true;
    }
}

fn main() {
    Guard::new().start(&mut 0);
}
