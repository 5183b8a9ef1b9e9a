use statescript::prelude::*;

graph! {
    machine Guard(level: &mut u32) {
        state idle;
        start -> idle;
        var size: usize = size_of_val(self);
    }
}

fn main() {
    Guard::new().start(&mut 0);
}
