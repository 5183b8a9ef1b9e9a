use statescript::prelude::*;

graph! {
    machine Legs(mana: &mut u32) {
        input char;
        state idle;
        start -> idle;
    }

    machine Brain(mana: &mut u32) {
        input u8;
        state legs = Legs::new();
        start -> legs;
    }
}

fn main() {
    Brain::new().start(&mut 0);
}
