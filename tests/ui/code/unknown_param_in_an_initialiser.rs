use statescript::prelude::*;

graph! {
    machine Guard(level: &mut u32) {
        state idle;
        start -> idle;
        param most: u32 = 100;
        var mana: u32 = self.msot;
    }
}

fn main() {
    Guard::new().start(&mut 0);
}
