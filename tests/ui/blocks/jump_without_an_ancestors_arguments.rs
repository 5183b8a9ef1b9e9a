use statescript::prelude::*;

graph! {
    machine Guard(level: &mut u32) {
        #[parallel]
        state combat(target: u32) {
            state legs {
                state chase;
                state hold;
                start -> chase;
                chase -> hold after 1s;
            }
            state arms;
        }
        start -> combat(1);
        jump Hold -> hold;
    }
}

fn main() {
    Guard::new().start(&mut 0);
}
