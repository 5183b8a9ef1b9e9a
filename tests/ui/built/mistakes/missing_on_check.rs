use statescript::prelude::*;

#[derive(ExitEvents)]
enum ChaseExit {
    Lost,
}

#[derive(State)]
#[state(exits = ChaseExit)]
struct Chase;

impl Behavior<u32> for Chase {}

graph! {
    graph Hunt(mana: &mut u32) {
        state chase = Chase;
        start -> chase;
    }
}

fn main() {
    Hunt::new().start(&mut 0);
}
