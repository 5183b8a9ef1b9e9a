use statescript::prelude::*;

#[derive(State)]
struct Chase;

impl Behavior<String> for Chase {}

graph! {
    machine Brain(mana: &mut u32) {
        state chase = Chase;
        start -> chase;
    }
}

fn main() {
    Brain::new().start(&mut 0);
}
