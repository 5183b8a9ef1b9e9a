use statescript::prelude::*;

graph! {
    machine Guard(level: &mut u32) {
        state idle;
        start -> idle;
        choice spend: Option<u32> = level.checked_sub(1);
        idle -> spend after 1s;
        spend -> idle;
    }
}

fn main() {
    Guard::new().start(&mut 0);
}
