use statescript::prelude::*;

graph! {
    machine Brain<S: Default>(mana: &mut u32) {
        state chase = S::default();
        start -> chase;
        chase._ -> halt;
    }
}

fn main() {
    println!("{}", BrainState::Chase);
}
