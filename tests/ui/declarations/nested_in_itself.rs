use statescript::prelude::*;

graph! {
    graph Echo(mana: &mut u32) {
        state again = Echo::new();
        start -> again;
    }

    machine Brain(mana: &mut u32) {
        state fight = Fight::new();
        start -> fight;
    }

    machine Fight(mana: &mut u32) {
        state think = Brain::new();
        state ponder = Brain::new();
        start -> think;
        think -> ponder after 1s;
    }
}

fn main() {
    Echo::new().start(&mut 0);
    Brain::new().start(&mut 0);
}
