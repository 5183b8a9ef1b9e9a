use statescript::prelude::*;

graph! {
    machine Guard(level: &mut u32) {
        #[parallel]
        state combat {
            state legs {
                state chase;
                state hold;
                start -> chase;
                chase -> hold after 1s;
            }
            state arms;
            combat -> hold & hold after 9s;
        }
        start -> combat;
    }
}

fn main() {
    Guard::new().start(&mut 0);
}
