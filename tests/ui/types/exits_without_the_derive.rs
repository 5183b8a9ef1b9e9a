use statescript::prelude::*;

enum ChaseExit {
    Lost,
}

#[derive(State)]
#[state(exits = ChaseExit)]
struct Chase;

fn main() {}
