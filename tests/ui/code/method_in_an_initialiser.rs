use statescript::prelude::*;

impl GuardVars {
    fn max_mana(&self) -> u32 {
        100
    }
}

graph! {
    machine Guard(level: &mut u32) {
        state idle;
        start -> idle;
        var mana: u32 = self.max_mana();
    }
}

fn main() {
    Guard::new().start(&mut 0);
}
