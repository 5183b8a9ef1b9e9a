use statescript::prelude::*;

#[derive(ExitEvents)]
enum ChaseExit {
    Lost,
}

#[derive(State)]
#[state(exit = ChaseExit)]
struct Chase;

fn main() {}
