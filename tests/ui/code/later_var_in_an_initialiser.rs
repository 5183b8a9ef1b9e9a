use statescript::prelude::*;

graph! {
    machine Guard(level: &mut u32) {
        state idle;
        start -> idle;
        var mana: u32 = self.most;
        var most: u32 = 100;
    }
}

fn main() {
    Guard::new().start(&mut 0);
}
