use statescript::prelude::*;

#[derive(ExitEvents)]
struct ChaseExit;

#[derive(State)]
#[state(exits = ChaseExit)]
struct Chase;

fn main() {}
